// Runs searches. The first message brings the compiled module, and each later one a request that
// takes the place of the last: { id, question, seconds }, or null for none.
//
// A busy worker gets no messages, and a local file may not share memory with it. So a long search
// is one short question, asked again for `seconds` or until its answer is settled or done.

import { instantiateEngine } from "./wasm.js";

let engineReady;
let latest = null;

// Lets in any message that is waiting.
const breathe = () => new Promise((resume) => setTimeout(resume));

async function serve(request) {
  const ask = await engineReady;
  const end = performance.now() + 1000 * request.seconds;
  for (await breathe(); request === latest; await breathe()) {
    const answer = ask(...request.question);
    const done = Boolean(answer.settled || answer.done || answer.error) || performance.now() >= end;
    postMessage({ id: request.id, answer, done });
    if (done) {
      return;
    }
  }
}

addEventListener("message", ({ data }) => {
  if (data?.module) {
    engineReady = instantiateEngine(data.module);
    return;
  }
  latest = data;
  if (data) {
    serve(data).catch(({ message }) => postMessage({ id: data.id, answer: { error: message } }));
  }
});
