// The round, the task that was called, how the last shot went, and the cards that were just drawn.

import { SeatName } from "../../board/SeatName";
import { counted } from "../../ui/words";
import type { Props } from "./Board";
import { Card, taskOf } from "./Card";
import { calloutsOf } from "./scene/timeline";
import type { LoggedShot } from "./shots";

export function RoundStatus({
  board,
  cues,
  held,
  seats,
  over,
  last,
}: Props & { last?: LoggedShot }) {
  const lastShot = cues.findLastIndex(({ kind }) => kind === "shot");
  const drawn = held.length === 1 ? cues.slice(lastShot + 1) : [];
  const ids =
    !over &&
    board.players.every(({ place }, seat) => !place || seat === board.catcher) &&
    last?.shot.id_cards;
  return (
    <div class="ice-news">
      <p>
        Round {board.round} of {board.rounds}
        {board.tournament && " · every card is 1 point"}
      </p>
      {board.task && <p class="task">Task: {taskOf(board.task).words}</p>}
      {ids ? (
        <div class="round-end slab">
          <b>Round over.</b> An ID draws a card.
          {ids.map((count, seat) => (
            <span key={seat}>
              <SeatName {...{ seats, seat }} />
              {count ? `${counted(count, "ID")}, +${counted(count, "card")}` : "no ID"}
            </span>
          ))}
        </div>
      ) : (
        last &&
        calloutsOf(last).map(({ text, seat }) => (
          <p key={`${text} ${seat}`} class="last-shot" style={{ "--seat": seats[seat]?.colour }}>
            {text}
          </p>
        ))
      )}
      <div class="ice-cards drawn">
        {drawn.map(({ card, step }) => card && <Card key={step} card={card} />)}
      </div>
    </div>
  );
}
