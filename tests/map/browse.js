// node browse.js STEP... drives a headless Chromium with a window of 800x600, as a user would.
//   open FILE#PLACE   loads a page from a file
//   point X,Y         moves the pointer, and prints the cell's panel once it says something
//   pass X,Y          likewise, at once
//   drag X,Y,X,Y      drags the map
//   print EXPRESSION  prints its value
//   await EXPRESSION  waits until it is true
//   shoot FILE        saves a screenshot
// It fails if the page throws an exception, or asks for anything but a file.
"use strict";
const {spawn} = require("child_process");
const fs = require("fs"), path = require("path"), {pathToFileURL} = require("url");

const PATIENCE_MS = 600000;
const browser = spawn("chromium", [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
    "--host-resolver-rules=MAP * ~NOTFOUND", `--user-data-dir=${fs.mkdtempSync("browser")}`,
    ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
], {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"]});

const waiting = new Map();
let calls = 0, sessionId, unread = "", isClosing = false;

function fail(reason) {
    console.error(reason);
    browser.kill();
    process.exit(1);
}
browser.on("error", error => fail(`cannot start chromium: ${error.message}`));
browser.on("exit", () => isClosing ? process.exit(0) : fail("chromium ended early"));
setTimeout(fail, PATIENCE_MS, "the page took too long");

function hear({id, result, error, method, params}) {
    if (error) fail(error.message);
    if (id) waiting.get(id)(result);
    if (method === "Runtime.exceptionThrown") fail(JSON.stringify(params.exceptionDetails));
    if (method === "Network.requestWillBeSent" && !/^(file|data):/.test(params.request.url))
        fail(`the page asked for ${params.request.url}`);
}
browser.stdio[4].setEncoding("utf8").on("data", text => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const message of messages) hear(JSON.parse(message));
});

const call = (method, params = {}) => new Promise(resolve => {
    waiting.set(++calls, resolve);
    browser.stdio[3].write(JSON.stringify({id: calls, method, params, sessionId}) + "\0");
});

async function evaluate(expression) {
    const {result, exceptionDetails} =
        await call("Runtime.evaluate", {expression, returnByValue: true});
    if (exceptionDetails) fail(JSON.stringify(exceptionDetails));
    return result.value;
}

const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));
async function until(expression) {
    while (!await evaluate(expression)) await pause(20);
}

const mouse = (type, x, y, more) => call("Input.dispatchMouseEvent", {type, x, y, ...more});
const numbersIn = text => text.split(",").map(Number);
const CELL = "document.getElementById('cell').textContent";

const steps = {
    async open(address) {
        const [file, place] = address.split("#");
        await call("Page.navigate", {url: "about:blank"});
        const url = pathToFileURL(path.resolve(file)) + (place ? "#" + place : "");
        const {errorText} = await call("Page.navigate", {url});
        if (errorText) fail(`${file}: ${errorText}`);
        await until("location.protocol === 'file:' && document.readyState === 'complete'");
    },
    async point(place) {
        await mouse("mouseMoved", ...numbersIn(place));
        await until(CELL);
        await steps.print(CELL);
    },
    async pass(place) {
        await mouse("mouseMoved", ...numbersIn(place));
        await steps.print(CELL);
    },
    async drag(places) {
        const [x, y, toX, toY] = numbersIn(places), held = {button: "left", buttons: 1, clickCount: 1};
        await evaluate("map.options.inertia = false");
        await mouse("mousePressed", x - 10, y, held);
        await mouse("mouseMoved", x, y, held); // The first move only starts a drag.
        await mouse("mouseMoved", toX, toY, held);
        await mouse("mouseReleased", toX, toY, held);
    },
    async print(expression) { console.log(await evaluate(expression)); },
    await: until,
    async shoot(file) {
        await until("[...document.images].every(tile => tile.complete && tile.style.opacity == 1)");
        fs.writeFileSync(file, Buffer.from((await call("Page.captureScreenshot")).data, "base64"));
    },
};

(async () => {
    const {targetId} = await call("Target.createTarget", {url: "about:blank"});
    ({sessionId} = await call("Target.attachToTarget", {targetId, flatten: true}));
    await call("Runtime.enable");
    await call("Network.enable");
    await call("Emulation.setDeviceMetricsOverride",
               {width: 800, height: 600, deviceScaleFactor: 1, mobile: false});
    const words = process.argv.slice(2);
    for (let i = 0; i < words.length; i += 2) await steps[words[i]](words[i + 1]);
    isClosing = true;
    sessionId = undefined;
    call("Browser.close");
})().catch(fail);
