// Runs the judge, and so the student's code, away from the page. `desk.js` talks to it.

const BEAT_MS = 100;

// With a static import, the first request would arrive before this module listens, and be lost.
const course = import("../python.js").then(async ({ completePython, startPython }) => {
  const python = await startPython((progress) => postMessage({ progress }));
  await completePython(python);
  return python.pyimport("web.browser.course");
});
/** @type {any} `web.browser.course.Desk`. */
let desk;
let beaten = 0;

function beat() {
  if (performance.now() - beaten < BEAT_MS) return;
  beaten = performance.now();
  postMessage({ progress: 1 });
}

/** @type {Record<string, (...given: any[]) => string | Promise<string>>} */
const requests = {
  async open(name, language) {
    desk = (await course).Desk(name, language);
    return desk.statement();
  },
  judge: (source) => desk.judge(source, beat),
  map: () => desk.map(),
  look: (x, y) => desk.look(x, y),
  solution: () => desk.solution(),
};

addEventListener("message", async ({ data: { id, request, given } }) => {
  try {
    postMessage({ id, reply: await requests[request](...given) });
  } catch (error) {
    postMessage({ id, failure: String(error) });
  }
});
