// The mouse, or a finger, on the picture.

import { HEIGHT, WIDTH } from "./graphics.js";

const [LEFT, RIGHT] = [1, 4]; // as arcade numbers them
const WHEEL_NOTCH = 100; // px

/** @type {(canvas: HTMLCanvasElement, host: import("./main.js").Host) => void} */
export function deliverPointer(canvas, host) {
  /** @type {(event: MouseEvent) => [number, number]} In the picture's pixels, with y up. */
  const place = ({ clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    return [
      ((clientX - box.left) * WIDTH) / box.width,
      ((box.bottom - clientY) * HEIGHT) / box.height,
    ];
  };
  let held = 0;
  canvas.addEventListener("pointerdown", (event) => {
    // A click on the field pauses, which a stray thumb does not mean to.
    const stray = event.pointerType === "touch" && canvas.closest('[data-layout="play"]');
    if (!event.isPrimary || event.button % 2 || stray) return;
    held = event.button ? RIGHT : LEFT;
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    host.on_mouse_motion(...place(event), 0, 0); // A finger has not hovered.
    host.on_mouse_press(...place(event), held, 0);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (held) host.on_mouse_drag(...place(event), 0, 0, held, 0);
    else host.on_mouse_motion(...place(event), 0, 0);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(end, (event) => {
      if (!event.isPrimary || !held) return;
      host.on_mouse_release(...place(event), held, 0);
      held = 0;
    });
  }
  canvas.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const notches = event.deltaMode ? Math.sign(event.deltaY) : event.deltaY / WHEEL_NOTCH;
    host.on_mouse_scroll(...place(event), 0, -notches);
  });
  // A click would take the focus from the field that an input method is using.
  canvas.addEventListener("mousedown", (event) => {
    if (document.hasFocus()) event.preventDefault();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
