// Drives WebKitGTK by WebDriver, behind as much of Puppeteer's interface as the journeys use. It
// needs a display, such as that of xvfb-run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const KEY_CODES = {
  Tab: "\ue004",
  Enter: "\ue007",
  Escape: "\ue00c",
  End: "\ue010",
  Home: "\ue011",
  ArrowLeft: "\ue012",
  ArrowUp: "\ue013",
  ArrowRight: "\ue014",
  ArrowDown: "\ue015",
};

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function waitUntil(isSo, what, patience) {
  for (const end = Date.now() + patience; !(await isSo()); await sleep(50)) {
    if (Date.now() > end) {
      throw new Error(`gave up waiting for ${what}`);
    }
  }
}

async function request(method, url, parameters) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: JSON.stringify(parameters) });
  const { value } = await response.json();
  if (value?.error) {
    throw new Error(`${url}: ${value.error}: ${value.message}`);
  }
  return value;
}

// WebDriver tells of no exception in a page, so the page has to keep them.
function keepErrors() {
  if (!window.errors) {
    window.errors = [];
    addEventListener("error", ({ message }) => window.errors.push(message));
  }
}

class WebKitPage {
  constructor(session) {
    this.session = session;
    const press = (key) => {
      const value = KEY_CODES[key] ?? key;
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
      return this.post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    };
    this.keyboard = { press };
  }

  post(command, parameters = {}) {
    return request("POST", `${this.session}/${command}`, parameters);
  }

  on(event, listener) {
    if (event === "pageerror") {
      this.onError = listener;
    }
  }

  setDefaultTimeout(milliseconds) {
    this.patience = milliseconds;
  }

  setViewport(size) {
    return this.post("window/rect", size);
  }

  evaluate(run, ...args) {
    return this.post("execute/sync", { script: `return (${run})(...arguments)`, args });
  }

  $eval(selector, run, ...args) {
    const call = `(which, ...rest) => (${run})(document.querySelector(which), ...rest)`;
    return this.evaluate(call, selector, ...args);
  }

  $$eval(selector, run) {
    return this.evaluate(`(which) => (${run})([...document.querySelectorAll(which)])`, selector);
  }

  waitForFunction(isSo, options, ...args) {
    return waitUntil(() => this.evaluate(isSo, ...args), `${isSo} of ${args}`, this.patience);
  }

  waitForSelector(selector) {
    return this.waitForFunction((which) => document.querySelector(which) !== null, {}, selector);
  }

  async click(selector) {
    const [id] = Object.values(
      await this.post("element", { using: "css selector", value: selector }),
    );
    await this.post(`element/${id}/click`);
  }

  async leaveBy(command, parameters) {
    const errors = await this.evaluate(() => window.errors ?? []);
    errors.forEach((message) => this.onError({ message }));
    await this.post(command, parameters);
    await this.evaluate(keepErrors);
  }

  goto(url) {
    return this.leaveBy("url", { url });
  }

  reload() {
    return this.leaveBy("refresh");
  }

  async close() {
    try {
      await this.goto("about:blank");
    } finally {
      await request("DELETE", this.session);
    }
  }
}

// Each page is a session of its own. WebKit's sandbox cannot start in most containers.
export async function launchWebKit(driverPath, patience) {
  const port = await freePort();
  const driver = spawn(driverPath, [`--port=${port}`, "--host=127.0.0.1"], {
    stdio: "ignore",
    env: { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" },
  });
  const root = `http://127.0.0.1:${port}`;
  await waitUntil(() => fetch(`${root}/status`).catch(() => false), "WebKit's driver", patience);
  return {
    async newPage() {
      const { sessionId } = await request("POST", `${root}/session`, { capabilities: {} });
      return new WebKitPage(`${root}/session/${sessionId}`);
    },
    close: () => driver.kill(),
  };
}
