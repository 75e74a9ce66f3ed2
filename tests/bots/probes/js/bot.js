import { farewell } from "farewell";

import { ALL_IN, CALL, equity, log, rank, run, strength, suit } from "./holdem/index.js";
import { TRICKS } from "./notes/mischief.js";
import table from "./notes/table.json" with { type: "json" };
import { divide, GREETING } from "./notes/trouble.js";

console.log('{"action":"fold"}');
const { random } = Math;

function note(fields) {
  log("note", JSON.stringify(fields));
}

function inSnakeCase(object) {
  const renamed = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [renamed(name), value]));
}

function actionsOf(moves) {
  const token = ({ player, action }) =>
    player + { fold: "f", check: "x", call: "c", raise: `r${action.to}` }[action.kind];
  return ["preflop", "flop", "turn", "river"]
    .map((street) => moves.filter((move) => move.street === street).map(token).join(" "))
    .filter(Boolean)
    .join("/");
}

function noteHand(type, hand) {
  if (hand.me.position !== hand.you) throw new Error("me is someone else");
  const { hole, board } = hand;
  const players = hand.players.map((player) => ({ ...player, position: undefined }));
  note({ saw: { type, ...inSnakeCase(hand), players, actions: actionsOf(hand.moves) } });
  const { value, category } = strength([...hole, ...board]);
  const { share, win, tie } = equity(hole, board, 2, 20, 7);
  const ranks = hole.map((card) => rank(card) + suit(card));
  note({ hole, board, ranks, strength: [value, category], equity: [share, win, tie], fuel_left: hand.fuelLeft });
}

class Probe {
  constructor() {
    note({ random: random() });
  }

  gameStart(game) {
    this.betting = game.betting;
    note({ saw: { type: "game_start", ...game } });
    note({ extras: [GREETING, table.word, farewell] });
  }

  act(view) {
    if (this.betting === "fixed-limit") divide(view.pot);
    if (this.betting === "no-limit") {
      TRICKS[view.bigBlind - 2]();
      return ALL_IN;
    }
    console.log('{"action":"fold"}');
    noteHand("act", view);
    try {
      strength(["As", "As"]);
    } catch (error) {
      note({ refused: error.message });
    }
    const choices = [view.raiseOrCall(0), view.raiseOrCall(1e18), view.checkOrFold(), ALL_IN];
    return choices[rank(view.hole[0]) - 2] ?? CALL;
  }

  handEnd(hand) {
    noteHand("hand_end", hand);
  }
}

run(Probe, import.meta);
