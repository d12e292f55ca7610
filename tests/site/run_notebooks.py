"""Run notebooks in one IPython, with no kernel, and print what each cell showed, as JSON."""

import json
import sys
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output


def run(path, shell):
    shell.reset()
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            with capture_output() as captured:
                result = shell.run_cell("".join(cell["source"]))
            if not result.success or captured.stderr:
                sys.exit(f"{path.name}, {cell['id']}:\n{captured.stdout}{captured.stderr}")
            stills = [each.data for each in captured.outputs if "image/png" in each.data]
            yield cell["id"], [captured.stdout.split(), [still["text/plain"] for still in stills]]


if __name__ == "__main__":
    shell = InteractiveShell.instance()
    # JupyterLite's kernel does without these two.
    shell.displayhook.write_output_prompt = lambda: None
    shell.enable_gui = lambda gui=None: None
    print(json.dumps({name: dict(run(Path(name), shell)) for name in sys.argv[1:]}))
