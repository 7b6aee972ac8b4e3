// Does what scripts ordinarily do, and prints what it found and every message that it exchanged.

import puppeteer from "puppeteer-core";
import { WebSocket } from "ws";

const [endpoint, token, site] = process.argv.slice(2);
const messages = [];
const found = {};

const socket = new WebSocket(endpoint, { headers: { Authorization: `Bearer ${token}` } });
await new Promise((resolve) => socket.once("open", resolve));
const transport = {
  send(text) {
    messages.push(JSON.parse(text));
    socket.send(text);
  },
  close: () => socket.close(),
};
socket.on("message", (data) => {
  messages.push(JSON.parse(data));
  setImmediate(() => transport.onmessage(`${data}`));
});

const browser = await puppeteer.connect({ transport, protocolTimeout: 20_000 });
const context = await browser.createBrowserContext();
const page = await context.newPage();
await page.setViewport({ width: 500, height: 400 });
await page.evaluateOnNewDocument("window.early = 'yes'");
await page.exposeFunction("double", (number) => number * 2);
await context.setCookie({ name: "id", value: "7", domain: "127.0.0.1" });
await page.setRequestInterception(true);
page.on("request", (request) =>
  request.url().endsWith("/mock") ? request.respond({ body: "mocked" }) : request.continue(),
);
page.on("dialog", (dialog) => dialog.accept());
page.on("console", (message) => {
  found.console = message.text();
});

found.status = (await page.goto(site, { waitUntil: "networkidle0" })).status();
await page.evaluate("const fail = () => { throw new RangeError('Too far'); }");
found.thrown = await page.evaluate("fail()").catch(({ name, message }) => [name, message]);
found.evaluated = await page.evaluate(async () => {
  console.log("Hello");
  const mocked = await (await fetch("/mock")).text();
  return [window.early, await window.double(4), mocked, innerWidth, document.cookie, confirm("?")];
});
found.frame = await page.frames()[1].$eval("p", (paragraph) => paragraph.textContent);
found.box = await (await page.$("button")).boundingBox();
const names = (node) => [node.name, ...(node.children ?? []).flatMap(names)];
found.names = [...new Set(names(await page.accessibility.snapshot()))].filter(Boolean);
found.picture = [...(await page.screenshot()).slice(1, 4)];
found.pdf = [...(await page.pdf()).slice(1, 4)];

const [popup] = await Promise.all([
  new Promise((resolve) => page.once("popup", resolve)),
  page.click("a"),
]);
found.popup = await (await popup.waitForSelector("p")).evaluate((node) => node.textContent);
await popup.close();

await page.type("input", "Ada");
await Promise.all([page.waitForNavigation(), page.locator("::-p-aria(Send)").click()]);
found.url = page.url();
await page.setContent("<h1>Set</h1>");
found.content = await page.$$eval("h1", (all) => all.map((each) => each.textContent));

await context.close();
await browser.disconnect();
console.log(JSON.stringify({ found, messages }));
