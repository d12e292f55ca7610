// Times the page from within: from an input event's own time stamp to the end of the frame that shows its effect.
() => {
  const probe = (window.probe = { input: 0, frames: [] });
  for (const type of ["pointermove", "click"]) {
    addEventListener(type, (event) => (probe.input = event.timeStamp), true);
  }

  // A resize is reported just before the next paint, and a message posted then arrives just after.
  const flag = document.body.appendChild(document.createElement("div"));
  flag.style.cssText = "position: fixed; height: 1px; width: 1px; contain: strict";
  const channel = new MessageChannel();
  channel.port1.onmessage = () => {
    probe.frames.push(performance.now());
    probe.wake?.();
  };
  let [width, raised] = [1, false];
  new ResizeObserver(() => {
    if (raised) channel.port2.postMessage(0);
    raised = false;
  }).observe(flag);

  /** Notes each frame in which something matching `selector`, inside `root`, changed or appeared. */
  probe.watch = (root, selector) => {
    probe.observer?.disconnect();
    probe.frames = [];
    const hit = ({ target, addedNodes }) =>
      (target.closest ? target : target.parentElement)?.closest(selector) ||
      [...addedNodes].some((node) => node.matches?.(selector) || node.querySelector?.(selector));
    probe.observer = new MutationObserver((changes) => {
      if (raised || !changes.some(hit)) return;
      raised = true;
      flag.style.width = `${(width = 3 - width)}px`;
    });
    const attributeFilter = ["d", "src"];
    probe.observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
  };

  /** ms from the last input to the first such frame after it, or null if none comes. */
  probe.wait = (patience) =>
    new Promise((done) => {
      probe.wake = () => {
        const shown = probe.frames.find((time) => time > probe.input);
        if (shown) done(shown - probe.input);
      };
      probe.wake();
      setTimeout(() => done(null), patience);
    });

  /** With the button already down at (x, y), one move a frame, as a real mouse gives. */
  probe.drag = async ([x, y, right, down, seconds]) => {
    const [target, start] = [document.elementFromPoint(x, y), performance.now()];
    const value = target.valueAsNumber;
    probe.frames = [];
    for (let step = 1; step <= 60 * seconds; step++) { // It ends where it began.
      await new Promise(requestAnimationFrame);
      const along = 1 - Math.abs((step % 60) / 30 - 1);
      const at = { clientX: x + right * along, clientY: y + down * along, pointerId: 1, buttons: 1 };
      const options = { ...at, pointerType: "mouse", bubbles: true, view: window };
      const on = target.isConnected ? target : document.body;
      if (on.type === "range") { // The browser's own slider ignores a made-up pointer.
        on.value = value + (on.max - on.min) * ((right * along) / on.clientWidth);
        on.dispatchEvent(new Event("input"));
      }
      on.dispatchEvent(new PointerEvent("pointermove", options));
      on.dispatchEvent(new MouseEvent("mousemove", options));
    }
    const end = performance.now();
    const rate = (1000 * probe.frames.length) / (end - start);
    do await new Promise((done) => setTimeout(done, 700));
    while (performance.now() - probe.frames.at(-1) < 600);
    return [rate, Math.max(0, probe.frames.at(-1) - end)];
  };
}
