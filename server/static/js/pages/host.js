import { attempt, pathOf, request } from "../api.js";
import { editArea } from "../area.js";
import { drawStatus, isSeeing } from "../camera_status.js";
import { remember } from "../device.js";
import { ask, open, toast } from "../dialogs.js";
import { $, $$, h, paint } from "../dom.js";
import { show, valueOf, valuesIn } from "../forms.js";
import { load } from "../pictures.js";
import { enter } from "../shell.js";
import { t } from "../texts.js";

const REFRESH_MS = 3000;
const SLOW = { timeout: 600000 }; // for work that goes through every game
const cards = new Map();
const people = $("#people");
let overview, isHost;
let cameras = []; // asked for only on arrival: looking for cameras can disturb them

async function change(method, path, body) {
  const answer = await attempt(method, path, body, SLOW);
  await refresh();
  return answer;
}

function newCard(name) {
  const [card, path] = [$("#table-card").content.firstElementChild.cloneNode(true), pathOf(name)];
  const now = () => overview.tables.find((table) => table.name === name);
  $("h3", card).textContent = name;
  $(".play", card).href = `/t/${encodeURIComponent(name)}`;
  $(".tv", card).href = `/t/${encodeURIComponent(name)}/tv`;
  $(".remove", card).hidden = name === "main";
  $("[name=source]", card).onchange = ({ target }) => change("PUT", `${path}/camera`, { source: target.value });
  $(".rules", card).onchange = () => change("PATCH", `${path}/settings`, { rules: valuesIn($(".rules", card)) });
  $(".settings", card).onchange = ({ target }) => change("PATCH", `${path}/settings`, { [target.name]: valueOf(target) });
  $(".area", card).onclick = () => editArea(name, now().state.settings.area);
  $(".renew", card).onclick = async () => (await ask(t("host.renew.ask"), t("host.renew"))) && change("POST", `${path}/key`);
  $(".remove", card).onclick = async () => (await ask(t("host.remove.ask", { name }), t("delete"))) && change("DELETE", path);
  $(".invite", card).onclick = async () => {
    $("#tv-link").value = now().tv;
    await load([$("#join-code")], `${path}/code.png`);
    open("invite");
  };
  cards.set(name, card);
  return card;
}

function drawCard(card, { state, camera, camera_problem: problem }) {
  const choices = [{ source: "none", name: t("host.no_camera") }, ...cameras];
  const unlisted = !choices.some(({ source }) => source === camera);
  const option = ({ source, name }) => h("option", { value: source, selected: source === camera && "" }, name);
  paint($("[name=source]", card), [choices, camera], () => [
    unlisted && h("option", { disabled: "", selected: "" }, camera === "auto" ? t("host.any_camera") : camera),
    choices.map(option),
  ]);
  drawStatus($(".pill", card), state.camera);
  $(".problem", card).textContent = camera === "auto" ? "" : (problem ?? "");
  $(".area", card).disabled = !isSeeing(state.camera);
  show($(".rules", card), state.settings.rules);
  show($(".settings", card), state.settings);
}

async function refresh() {
  if (!isHost || document.hidden) return;
  const fresh = await request("GET", "/api/host", null, { timeout: 15000 }).catch(() => null);
  $("#offline").hidden = fresh !== null;
  if (!fresh) return;
  overview = fresh;
  const names = overview.tables.map(({ name }) => name);
  paint($("#tables"), names, () => names.map((name) => cards.get(name) ?? newCard(name)));
  overview.tables.forEach((table) => drawCard(cards.get(table.name), table));
  $("#unsaved").hidden = overview.tables[0].state.saving;
  for (const list of [people.elements.player, $("#known")]) {
    paint(list, overview.players, () => overview.players.map((name) => h("option", { value: name }, name)));
  }
  $$("button", people).forEach((button) => (button.disabled = !overview.players.length));
}

$("#new-table").onsubmit = async (event) => {
  event.preventDefault();
  const name = $("input", event.target).value.trim();
  if (!/^[\p{L}\p{N} _-]+$/u.test(name)) toast(t("host.table_name"));
  else if (await change("PUT", pathOf(name))) event.target.reset();
};

people.onsubmit = async (event) => {
  event.preventDefault();
  const { player: name, to } = valuesIn(people);
  const merging = overview.players.some((other) => other !== name && other.toLowerCase() === to.trim().toLowerCase());
  if (merging && !(await ask(t("host.merge.ask", { name, to }), t("host.merge")))) return;
  if (await change("POST", "/api/players/rename", { name, to })) people.reset();
};

$("#delete-player").onclick = async () => {
  const name = people.elements.player.value;
  if (await ask(t("host.delete.ask", { name }), t("delete"))) change("POST", "/api/players/delete", { name });
};

for (const button of $$("[data-export]")) {
  button.onclick = async () => {
    const file = await attempt("GET", `/api/export.${button.dataset.export}`, null, SLOW);
    if (file) h("a", { href: URL.createObjectURL(file), download: `mexico.${button.dataset.export}` }).click();
  };
}

$("#renew-host-key").onclick = async () => {
  const answer = (await ask(t("host.renew_own.ask"), t("host.renew_own"))) && (await attempt("POST", "/api/host/key"));
  if (!answer) return;
  remember("host", answer.key);
  location.reload();
};

enter(async (lobby) => {
  isHost = Boolean(lobby?.host);
  $("#locked").hidden = isHost;
  $("#console").hidden = !isHost;
  if (isHost && !overview) cameras = (await attempt("GET", "/api/host/cameras", null, SLOW))?.cameras ?? [];
  refresh();
});
setInterval(refresh, REFRESH_MS);
