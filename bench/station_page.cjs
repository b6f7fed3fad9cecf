// Keeps the monitor open for bench/station.py, and prints how many times a second its orbit was redrawn.
const { chromium } = require("../web/node_modules/@playwright/test");

async function watch(url, seconds) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--disable-gpu", "--disable-quic"] });
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  await page.goto(`${url}#/monitor`);
  await page.locator("[aria-label=Orbit] .mark").waitFor();
  console.log("ready");
  const updates = await page.evaluate(async (seconds) => {
    let count = 0;
    new MutationObserver(() => ++count).observe(document.querySelector("section[aria-label=Orbit]"), { subtree: true, attributeFilter: ["points"] });
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return count;
  }, seconds);
  console.log(updates / seconds);
  await browser.close();
}

watch(process.argv[2], Number(process.argv[3]));
