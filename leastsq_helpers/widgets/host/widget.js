// Puts a picture in a notebook. See widget.py.

const IMPORT = /(?<=^import .* from ")\.\/([\w.]+)(?=";$)/gm;

/** anywidget loads one module, so the others come as text, and each is given an address here. */
function load(modules) {
  const addresses = {};
  const address = (name) => {
    const text = () => modules[name].replace(IMPORT, (_, other) => address(other));
    return (addresses[name] ??= URL.createObjectURL(new Blob([text()], { type: "text/javascript" })));
  };
  // All the pictures on a page share them.
  const loaded = (globalThis[Symbol.for("leastsq modules")] ??= new Map());
  const key = JSON.stringify(modules);
  if (!loaded.has(key)) loaded.set(key, import(address("picture.js")));
  return loaded.get(key);
}

async function render({ model, el }) {
  const { Picture } = await load(model.get("modules"));
  const name = model.get("channel").replace("IPY_MODEL_", "");
  const channel = await model.widget_manager.get_model(name)?.catch(() => null);
  if (!channel) return; // Python closed the picture before the page came to draw it.
  const picture = new Picture(el, (message) => channel.send(message, {}), model.get("advice"));
  el.appendChild(document.createElement("style")).textContent = model.get("own_style");
  const receive = () => picture.receive({ ...channel.get("parts"), ...channel.get("changes") });
  channel.on("change", receive, picture);
  channel.on("comm_live_update", () => picture.stop(), picture);
  receive();
  return () => {
    channel.off(null, null, picture);
    picture.remove();
  };
}

export default { render };
