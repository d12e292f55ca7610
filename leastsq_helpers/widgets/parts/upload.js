export default {
  initialize({ model }) {
    model.send(""); // Each page says once that it is here.
  },
  render({ model, el }) {
    const [label, input] = [document.createElement("label"), document.createElement("input")];
    input.type = "file";
    input.addEventListener("change", async () => {
      const [file] = input.files;
      if (!file) return;
      const parts = file.size <= model.get("most_bytes") ? [await file.arrayBuffer()] : [];
      model.send(file.name, undefined, parts);
      input.value = ""; // So that the same file, once mended, can be chosen again.
    });
    label.className = "lsq-upload jupyter-button jupyter-widgets";
    label.append("Upload a file", input);
    el.append(label);
  },
};
