import { SeatName } from "../../board/SeatName";
import { type Box, onBox } from "../../board/Stage";
import { Coin } from "../../pieces/Coin";
import { counted, range } from "../../ui/words";
import type { SnowmanPlayer } from "../../wire";
import type { Props } from "./Board";
import { Figure } from "./Figure";
import { SIDE } from "./layout";

const MOST_LAMPS = 3; // that fit on a phone

export function PlayerCard({
  board,
  seats,
  toMove,
  seat,
  box,
}: Props & { seat: number; box: Box }) {
  const { flavour, coins, height, idle } = board.players[seat] as SnowmanPlayer;
  const [colour = "", limit] = [seats[seat]?.colour, board.idle_limit];
  const isOut = height === 0 && board.tiles.length === SIDE * SIDE;
  return (
    <section
      class={`slab player-card ${seat === toMove ? "active" : ""} ${isOut ? "out" : ""}`}
      style={{ ...onBox(box), "--seat": colour }}
    >
      <svg class="portrait" viewBox="-27 -74 60 80" aria-hidden="true">
        {isOut ? (
          <ellipse cy="-4" rx="24" ry="7" fill={colour} opacity="0.5" />
        ) : (
          <Figure colour={colour} height={3} />
        )}
      </svg>
      <header>
        <h2>
          <SeatName {...{ seats, seat }} />
        </h2>
        <span class="flavour">{flavour}</span>
      </header>
      {isOut ? (
        <p>Melted away</p>
      ) : (
        <p>
          <span role="img" aria-label={counted(coins, "coin")}>
            <Coin /> <b key={coins}>{coins}</b>
          </span>
          <span role="img" aria-label={`${counted(height, "pyramid")} standing`}>
            <i class="height" /> <b key={height}>{height}</b>
          </span>
          <span
            class={idle === limit ? "idle overheated" : "idle"}
            role="img"
            aria-label={`${idle} of ${limit} turns without a fight`}
          >
            <small>idle</small>
            {limit > MOST_LAMPS
              ? `${idle}/${limit}`
              : range(limit).map((turn) => (
                  <i key={turn} class={turn < idle ? "lit" : undefined} />
                ))}
          </span>
        </p>
      )}
    </section>
  );
}
