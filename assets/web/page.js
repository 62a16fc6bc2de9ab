// Runs the game: starts it, gives it its frames, and is the `Page` of game/ui/browser.py.
"use strict";

const RELOAD = ["Try again", () => location.reload()];
const FAULT = "The game has met a fault, and has stopped. What it had saved is kept.";
const BYTES_AT_START = 24e6; // Roughly, once unpacked. It only sets the pace of the bar.
const EARLY = 4; // Milliseconds by which a frame may come before its time, since screens keep their own.

let pyodide, game, saves;
let frameRequest = null; // While the game is running.
let isTaking = false;
let isWanted = false; // Whether the saves have been asked for while this tab was taking them.
let hasEnded = false;
const downloads = {};

const page = {
  size: () => [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio)),

  async toggle_full_screen() {
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
    } catch {
      game.stack.notify("This browser does not let the page fill the screen.");
    }
  },

  fetch(part) {
    if (!downloads[part] || downloads[part].failure) {
      const download = (downloads[part] = { is_done: false, failure: "" });
      PARTS[part](pyodide)
        .catch((error) => (download.failure = error.message))
        .finally(() => (download.is_done = true));
    }
    return downloads[part];
  },

  download(name, content) {
    const href = URL.createObjectURL(new Blob([content.toJs()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

function runFrames() {
  let [last, rate] = [performance.now(), Infinity];
  frameRequest = requestAnimationFrame(function frame(now) {
    frameRequest = requestAnimationFrame(frame);
    if (now - last < 1000 / rate - EARLY) return;
    try {
      rate = game.advance(Math.max(0, now - last) / 1000);
      last = now;
      saves.store();
      if (!rate) quit();
    } catch (error) {
      fail(FAULT, error);
    }
  });
}

// From now on, another tab can have the saves.
function pause() {
  isWanted = isTaking;
  if (frameRequest === null) return;
  cancelAnimationFrame(frameRequest);
  frameRequest = null;
  cover.show("The game is open in another tab.", { button: ["Play here", resume] });
  try {
    game.pause();
  } finally {
    saves.release();
  }
}

async function resume() {
  if (isTaking || hasEnded || frameRequest !== null || document.hidden) return;
  [isTaking, isWanted] = [true, false];
  let canSave;
  try {
    canSave = await saves.take();
  } catch (error) {
    return fail("Your saves could not be read. They have been left as they are.", error);
  }
  isTaking = false;
  try {
    game ??= pyodide.pyimport("game.cli.link").open_link(location.search, page);
  } catch (error) {
    return fail(FAULT, error);
  }
  if (!canSave) game.stack.notify("This browser does not let the page store anything, so nothing is saved.");
  cover.hide();
  document.getElementById("canvas").focus();
  runFrames();
  if (isWanted) pause();
}

function end(message, options) {
  hasEnded = true;
  cancelAnimationFrame(frameRequest);
  frameRequest = null;
  cover.show(message, options);
  saves?.release();
}

function quit() {
  game.close();
  end("Thank you for playing.", { button: ["Play again", () => location.replace(location.pathname)] });
}

function fail(message, error) {
  console.error(error);
  end(message, { detail: error.message.trim().split("\n").pop(), button: RELOAD });
}

async function start() {
  if (location.protocol === "file:") return;
  const showProgress = (bytes) =>
    hasEnded || game || cover.show("Loading…", { share: 0.8 * Math.min(1, bytes / BYTES_AT_START) });
  showProgress(0);
  window.pyodide = pyodide = await loadGame(showProgress);
  cover.show("Starting…", { share: 0.9 });
  await new Promise((resolve) => setTimeout(resolve, 20)); // So that the browser shows that.
  pyodide.pyimport("game.cli.link");
  saves = new Saves(pyodide.FS, {
    wanted: pause,
    blocked: () => cover.show("Waiting for the game's other tab. If this stays, close that tab."),
    refused: (error) => game.stack.notify(`The browser has refused to save (${error?.name}). It may be full.`),
    closed() {
      pause();
      setTimeout(resume, 500); // The browser may still be clearing its storage.
    },
  });
  document.addEventListener("visibilitychange", () => (document.hidden ? pause() : resume()));
  addEventListener("resize", () => game && !hasEnded && game.resize());
  addEventListener("touchcancel", () => game?.cancel_touch(), { capture: true }); // Before SDL takes it for a tap.
  await resume();
}

// SDL would keep every key for the game, even those that reload the page or change the tab.
addEventListener("keydown", (event) => {
  const isChord = event.ctrlKey || event.metaKey || (event.altKey && /^([ -~]|Arrow.*|Home)$/.test(event.key));
  const isBrowsers = (isChord && !event.getModifierState("AltGraph")) || /^(F5|F12|Browser.*)$/.test(event.key);
  if (frameRequest === null || isBrowsers) event.stopImmediatePropagation();
}, { capture: true });
addEventListener("contextmenu", (event) => event.target.id === "canvas" && event.preventDefault());

start().catch((error) => fail("The game could not be loaded. Check your connection, and try again.", error));
