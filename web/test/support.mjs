// What the tests in a browser share: stories on disk, a plain web server, and a player who listens.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const SOURCE = resolve(import.meta.dirname, "../..");
export const BUILD = resolve(process.env.SSF_BUILD ?? join(SOURCE, "build"));
export const SSFC = join(BUILD, "bin/ssfc");
export const DESKTOP = { viewport: { width: 960, height: 540 } };
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const scratch = mkdtempSync(join(tmpdir(), "моя игра "));
const servers = [];
let browser;

before(async () => {
  const args = ["--no-sandbox", "--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"];
  browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args });
});
after(async () => {
  await browser?.close();
  for (const server of servers) server.close().closeAllConnections();
  rmSync(scratch, { recursive: true });
});

export function run(program, ...words) {
  return execFileSync(program, words, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
}

export function write(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, folder, name)), { recursive: true });
    writeFileSync(join(scratch, folder, name), contents);
  }
}

export function picture(color, size = "640x360") {
  return execFileSync("convert", ["-size", size, `xc:${color}`, "png24:-"]);
}

// Returns the folder that its zip unpacks to.
export function pack(story, ...flags) {
  const said = run(SSFC, "pack", story, "-o", "out", "--target", "web", "--quiet", ...flags);
  return unzip(/^packed (.*)/m.exec(said)[1]);
}

export function unzip(zip) {
  const folder = mkdtempSync(join(scratch, "site"));
  run("python3", "-m", "zipfile", "-e", zip, folder);
  return folder;
}

// Under a sub-folder, with no header but a page's type. `site.meddle` may give other bytes, or null to fail.
export async function serve(folder) {
  const site = { folder, asked: [], meddle: (_name, bytes) => bytes };
  const server = createServer(async (request, response) => {
    const name = decodeURIComponent(request.url).replace("/games/7/", "") || "index.html";
    site.asked.push(name);
    try {
      const bytes = await site.meddle(name, readFileSync(join(site.folder, name)));
      const type = { html: "text/html", css: "text/css", js: "text/javascript" }[name.split(".").at(-1)];
      response.writeHead(bytes ? 200 : 503, type ? { "content-type": type } : {}).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  servers.push(server);
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  site.url = `http://127.0.0.1:${server.address().port}/games/7/`;
  return site;
}

// The limit only ends a test that has failed.
export async function until(what, holds) {
  for (const deadline = Date.now() + 60_000; ; await sleep(50)) {
    const found = await holds();
    if (found) return found;
    assert.ok(Date.now() < deadline, `waited in vain for ${typeof what === "function" ? await what() : what}`);
  }
}

// A browser's profile, which is closed after the test. Its speech only writes down what it is given.
export async function visitor(test, device = DESKTOP) {
  const context = await browser.newContext(device);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => /^(blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await context.addInitScript(() => {
    window.heard = [];
    const speaker = { speak: (words) => window.heard.push(words.text), cancel() {}, speaking: false, pending: false };
    Object.defineProperty(window, "speechSynthesis", { value: speaker });
  });
  return context;
}

export class Game {
  // `frame` is where it runs in that page.
  constructor(page, frame = page.mainFrame()) {
    Object.assign(this, { page, frame });
  }

  static async open(context, url) {
    const page = await context.newPage();
    await page.goto(url);
    return new Game(page).started();
  }

  async started() {
    await this.frame.waitForSelector("#start", { state: "hidden", timeout: 60_000 });
    return this;
  }

  async settle() {
    await this.frame.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  // Waits for self-voicing to say those words, and forgets what it said up to them.
  async hear(words) {
    const said = () => this.frame.evaluate(() => JSON.stringify(window.heard));
    const find = (wanted) => window.heard.splice(0, window.heard.findIndex((one) => one.includes(wanted)) + 1).at(-1);
    return until(async () => `"${words}" in ${await said()}`, () => this.frame.evaluate(find, words));
  }

  // With self-voicing on, Down reads a screen through.
  async choose(words) {
    await this.settle();
    for (const key of [...Array(30).fill("ArrowDown"), ...Array(30).fill("ArrowUp")]) {
      await this.frame.evaluate(() => (window.heard.length = 0));
      await this.press(key);
      if ((await this.frame.evaluate(() => window.heard[0]))?.startsWith(words)) return this.press("Enter");
    }
    assert.fail(`nothing is named ${words}`);
  }

  // A finger goes through the points, and stays at the last until `holds`.
  async touch(points, holds = async () => {}) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [at, [x, y]] of points.entries())
      await session.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
    await holds();
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settle();
  }

  async pixels(clip) {
    const input = await this.page.screenshot({ clip });
    return execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input, maxBuffer: Infinity });
  }

  async shows(color, x, y) {
    const wanted = Buffer.from(color.slice(1), "hex");
    const isThere = (rgb) => wanted.every((one, at) => Math.abs(one - rgb[at]) <= 6);
    await until(`the colour ${color}`, async () => isThere(await this.pixels({ x, y, width: 1, height: 1 })));
  }

  async keep(name) {
    await this.settle();
    await this.page.screenshot({ path: join(BUILD, "players/screenshots", `web-${name}.png`) });
  }
}

export async function download(page, start) {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), start()]);
  const path = join(mkdtempSync(join(scratch, "download")), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
