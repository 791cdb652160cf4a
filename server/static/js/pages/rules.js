import { BEST_FIRST, rollView } from "../dice.js";
import { $, fill, h, paint } from "../dom.js";
import { follow } from "../live.js";
import { enter } from "../shell.js";
import { t } from "../texts.js";

function explain(rules, { gesture, forfeit }) {
  return [
    t("rules.lives", { count: rules.lives }),
    t("rules.score"),
    t("rules.turn"),
    t("rules.limit"),
    rules.free_31 && t("rules.free_31"),
    [t("rules.lowest"), t(`rules.tie.${rules.tie}`), forfeit && `(${forfeit})`].filter(Boolean).join(" "),
    rules.stakes !== "one" && t(`rules.stakes.${rules.stakes}`),
    rules.tie === "roll_off" && t("rules.roll_off"),
    t(`rules.next_leader.${rules.next_leader}`),
    t("rules.void"),
    [t("rules.stand"), gesture && t("rules.gesture"), rules.auto_stand && t("rules.auto_stand")].filter(Boolean).join(" "),
  ].filter(Boolean);
}

fill($("#order"), BEST_FIRST.map((dice) => h("li", {}, rollView({ dice }))));
enter(() => {});
follow(({ game, settings }) => {
  const lines = explain(game && game.turn ? game.rules : settings.rules, settings);
  paint($("#rules"), lines, () => lines.map((line) => h("li", {}, line)));
});
