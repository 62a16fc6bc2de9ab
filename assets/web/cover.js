// The words that cover the game while it loads, or when it cannot go on. All of them are set as text.
"use strict";

const cover = {
  // `button` is its label and what it does. `share` is how much is done, from 0 to 1.
  show(message, { detail = "", button = null, share = null } = {}) {
    const part = (id) => document.getElementById(id);
    part("cover").hidden = false;
    part("message").textContent = message;
    part("detail").textContent = detail;
    Object.assign(part("progress"), { hidden: share === null, value: share ?? 0 });
    const [textContent, onclick] = button ?? ["", null];
    Object.assign(part("button"), { hidden: !button, textContent, onclick });
  },

  hide() {
    document.getElementById("cover").hidden = true;
  },
};
