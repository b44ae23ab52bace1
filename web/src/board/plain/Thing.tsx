// One thing of a board that its game describes.

import { FlatDie } from "../../pieces/Die";
import { SeatShape } from "../../pieces/marks";
import { Pips } from "../../pieces/Pips";
import type { ShownThing } from "../../wire";
import type { Seat } from "../game";

export function inWords({ kind, text, label, seat, colour }: ShownThing, seats: Seat[]): string {
  const words = {
    square: text || "empty",
    piece: `piece ${text} of ${seats[seat ?? -1]?.name ?? "nobody"}`,
    die: text === null ? "hidden die" : `die ${text}`,
    card: text === null ? "face-down card" : `${colour === "black" ? "card" : colour} ${text}`,
    counter: `${label}: ${text}`,
  };
  return words[kind];
}

export function Picture({ thing, seats }: { thing: ShownThing; seats: Seat[] }) {
  const { kind, text, label, seat, colour } = thing;
  switch (kind) {
    case "piece":
      return (
        <span class="disc" style={{ "--seat": seats[seat ?? -1]?.colour }}>
          {text ||
            (seat !== null && (
              <svg viewBox="-22 -22 44 44" aria-hidden="true">
                <SeatShape seat={seat} colour={seats[seat]?.colour} />
              </svg>
            ))}
        </span>
      );
    case "die":
      return (
        <svg class="thrown" viewBox="-22 -21 44 46" aria-hidden="true">
          <FlatDie transform="">
            {/^[1-6]$/.test(text ?? "") ? (
              <Pips value={Number(text)} />
            ) : (
              <text>{text ?? "?"}</text>
            )}
          </FlatDie>
        </svg>
      );
    case "card":
      return (
        <span
          class={text === null ? "paper back" : `paper ${colour}`}
          style={{ "--letters": text?.length }}
        >
          {text}
        </span>
      );
    case "counter":
      return (
        <span class="count">
          <small>{label}</small>
          <b>{text}</b>
        </span>
      );
    default:
      return <span class="hollow">{text}</span>;
  }
}
