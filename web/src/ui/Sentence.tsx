import type { Seat } from "../board/game";
import { possessive, YOU } from "./words";

/** The server's sentence, with each "Seat 2" as that player's name. Names are never parsed. */
export function Sentence({ text, seats }: { text: string; seats: Seat[] }) {
  const parts = text.split(/(Seat \d(?:'s)?)/);
  return (
    <>
      {parts.map((part, index) => {
        const seat = index % 2 ? seats[Number(part.match(/\d/)) - 1] : undefined;
        if (!seat) return part;
        const name = part.endsWith("'s") ? possessive(seat.name) : seat.name;
        const startsSentence = /(^|[.!?] )$/.test(parts[index - 1] ?? "");
        return (
          <bdi key={index} class="name">
            {seat.name === YOU && !startsSentence ? name.toLowerCase() : name}
          </bdi>
        );
      })}
    </>
  );
}
