// One measure in Chromium, for tests/bench/rows/web.py: `node bench.mjs title|memory|edit URL`. It prints JSON.

import { chromium } from "playwright-core";

const [measure, url] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--no-sandbox", "--enable-unsafe-swiftshader"] });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const session = await page.context().newCDPSession(page);

// Self-voicing says when a line is up. The time is taken once the turn that drew it is over.
await page.addInitScript(() => {
  window.heard = {};
  const speak = ({ text }) => setTimeout(() => (window.top.heard[text] = window.top.performance.now()));
  Object.defineProperty(window, "speechSynthesis", { value: { speak, cancel() {}, speaking: false, pending: false } });
});
const heard = async (words) => (await page.waitForFunction((wanted) => window.heard[wanted], words)).jsonValue();

const measures = {
  async title() {
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", { offline: false, latency: 20, downloadThroughput: 20e6 / 8, uploadThroughput: -1 });
    await page.addInitScript(() => {
      const note = () => (window.heard.title ??= document.getElementById("start")?.hidden ? performance.now() : undefined);
      new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["hidden"] });
    });
    await page.goto(url);
    return (await heard("title")) / 1000;
  },

  async memory() {
    await page.addInitScript(() => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...given) => (window.made = await instantiate(...given));
    });
    await page.goto(url);
    await page.waitForSelector("#start", { state: "hidden" });
    await page.keyboard.press("v");
    const sizes = [];
    for (let scene = 0; scene < 200; ++scene) {
      await page.keyboard.press("Enter");
      await heard(`Scene ${scene}.`);
      if (scene !== 49 && scene !== 199) continue;
      await session.send("HeapProfiler.collectGarbage");
      const heap = await session.send("Runtime.getHeapUsage");
      const own = await page.evaluate(() => Object.values(window.made.instance.exports).find((one) => one.buffer).buffer.byteLength);
      sizes.push((heap.usedSize + heap.backingStorageSize + own) / 2 ** 20);
    }
    return sizes;
  },

  async edit() {
    await page.goto(url);
    await page.frameLocator("#game").locator("#start").waitFor({ state: "hidden" });
    await page.click(".cm-content");
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText('scene station { set_background "road"; "Line" }');
    await page.waitForTimeout(2000);
    await page.click("#restart");
    await page.waitForTimeout(3000);
    await page.frame({ url: /preview/ }).evaluate(() => focus());
    await page.keyboard.press("v");
    await page.click(".cm-content");
    for (const key of ["Control+End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await page.evaluate(() => addEventListener("keydown", () => (window.heard.key = performance.now()), true));
    const times = [];
    for (let count = 1; count <= 21; ++count) {
      await page.waitForTimeout(400);
      await page.keyboard.press("x");
      times.push((await heard(`Line${"x".repeat(count)}`)) - (await heard("key")));
    }
    return times.sort((a, b) => a - b)[10] / 1000;
  },
};

try {
  process.stdout.write(JSON.stringify(await measures[measure]()));
} finally {
  await browser.close();
}
