// One instance of the engine, whose exports are in lib/agent/explorer/wasm.c. It is standalone
// WebAssembly: all that it needs from here is a clock and somewhere to print.

const WASI_NOT_SUPPORTED = 52;

function systemCalls(view, onText) {
  const decoder = new TextDecoder();
  const calls = {
    clock_time_get(clock, precision, result) {
      view().setBigUint64(result, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    fd_write(descriptor, pieces, count, result) {
      let written = 0;
      for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
        const [start, length] = [piece, piece + 4].map((at) => view().getUint32(at, true));
        onText(decoder.decode(new Uint8Array(view().buffer, start, length), { stream: true }));
        written += length;
      }
      view().setUint32(result, written, true);
      return 0;
    },
  };
  return new Proxy(calls, { get: (known, name) => known[name] ?? (() => WASI_NOT_SUPPORTED) });
}

// Returns `ask(name, position, ...numbers)`, which runs an export and returns its answer.
export async function instantiateEngine(module) {
  let printed = "";
  const onText = (text) => (printed += text);
  const view = () => new DataView(engine.memory.buffer);
  const { exports: engine } = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: systemCalls(view, onText),
    env: { emscripten_notify_memory_growth() {} },
  });
  engine._initialize();
  engine.wasm_start(Math.random() * 2 ** 32);
  return (name, position = "", ...numbers) => {
    const bytes = new TextEncoder().encode(position);
    const start = engine.wasm_make_room(bytes.length);
    new Uint8Array(engine.memory.buffer).set(bytes, start);
    printed = "";
    engine[`wasm_${name}`](...numbers);
    return JSON.parse(printed);
  };
}
