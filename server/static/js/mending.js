// Picks two faces, to enter a roll or correct one; and the rarer things to do to a roll.

import { act } from "./api.js";
import { ask, open } from "./dialogs.js";
import { dice, die } from "./dice.js";
import { $, $$, fill, h } from "./dom.js";
import { handOver, placeOf } from "./game.js";
import { keepsake } from "./pictures.js";
import { t } from "./texts.js";

const close = () => $("#picker").close();

function pick(title, onPicked, { now = [], more = [] } = {}) {
  const picked = [null, null];
  const choose = (row, face, button) => {
    picked[row] = face;
    $$("button", button.parentElement).forEach((other) => other.setAttribute("aria-pressed", other === button));
    if (picked.includes(null)) return;
    close();
    onPicked(picked);
  };
  const button = (row, face) =>
    h("button", { "aria-label": face, "aria-pressed": "false", onclick: (e) => choose(row, face, e.currentTarget) }, die(face));
  const faces = (name, row) =>
    h("div", { class: "faces", role: "group", "aria-label": t(name) }, [1, 2, 3, 4, 5, 6].map((face) => button(row, face)));
  $("#picker-title").textContent = title;
  fill($("#picker-now"), now);
  fill($("#picker-faces"), ["pick.first", "pick.second"].map(faces));
  fill($("#picker-more"), more);
  open("picker");
}

export const enterRoll = (name) => pick(t("pick.enter", { name }), (faces) => act("roll", { dice: faces }));

export function reviseRoll(game, roll, onChanged = () => {}) {
  const send = (action, fields) => {
    close();
    act(action, { roll: roll.id, ...fields }).then(onChanged);
  };
  const option = (label, onclick) => h("button", { onclick }, label);
  const missed = (fields) => pick(t("pick.missed"), (faces) => send("roll", { dice: faces, roll: null, ...fields }));
  const [other, { before }] = [handOver(game, roll), placeOf(game, roll)];
  const onward = game.rolls.length - game.rolls.findIndex(({ id }) => id === roll.id);
  const removeOnward = async () =>
    (await ask(t("fix.onward.ask", { count: onward }), t("delete"))) && send("remove", { onward: true });

  pick(t("pick.correct", { name: roll.player }), (faces) => send("correct", { dice: faces }), {
    now: [
      keepsake(roll),
      dice(roll.dice),
      !roll.confirmed && h("button", { class: "primary", onclick: () => send("confirm") }, t("ask.yes")),
    ],
    more: [
      other && option(other.label, () => send(other.action, { roll: other.roll })),
      option(t("fix.missed_before"), () => missed({ after: before?.id ?? 0 })),
      option(t("fix.missed_after", { name: roll.player }), () => missed({ after: roll.id, same_turn: true })),
      h("div", { class: "tiles" },
        option(t("fix.remove"), () => send("remove")),
        onward > 1 && option(t("fix.onward"), removeOnward),
      ),
    ],
  });
}
