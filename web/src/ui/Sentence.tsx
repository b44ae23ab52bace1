import type { Seat } from "../board/game";
import type { TextPart } from "../wire";

/** The server's words for this reader, with each name marked in its seat's colour. */
export function Sentence({ text, seats }: { text: TextPart[]; seats: Seat[] }) {
  return (
    <>
      {text.map((part, index) =>
        part.seat === null ? (
          part.text
        ) : (
          <bdi key={index} class="name mention" style={{ "--seat": seats[part.seat]?.colour }}>
            {part.text}
          </bdi>
        ),
      )}
    </>
  );
}
