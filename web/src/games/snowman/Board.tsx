import "./snowman.css";
import { useState } from "preact/hooks";
import type { BoardProps, Seat } from "../../board/game";
import { type Box, onBox } from "../../board/Stage";
import { Coin } from "../../pieces/Coin";
import { advising } from "../../pieces/controls";
import { counted, range } from "../../ui/words";
import type { SnowmanBoard, SnowmanCue, SnowmanPlayer } from "../../wire";
import { Comet } from "./Comet";
import { Figure } from "./Figure";
import { layoutFor } from "./layout";
import { SuitSign } from "./suits";

export type Props = BoardProps<SnowmanBoard, SnowmanCue>;

/** The steps that are buttons and not places on the board. */
const ACTIONS: Record<string, { label: string; hint: string; look: string }> = {
  melt: { label: "Melt this one", hint: "instead of moving", look: "" },
  attack: { label: "Blow-dry", hint: "it melts a size", look: "danger" },
  holdup: { label: "Hold up", hint: "“A coin, or else!”", look: "primary" },
  pay: { label: "Pay a coin", hint: "and stay frosty", look: "primary" },
  refuse: { label: "Refuse", hint: "and melt a size", look: "danger" },
  end: { label: "End turn", hint: "with no force field", look: "primary" },
};

export function Board(props: Props) {
  const { board, seats, toMove, advised, space, play } = props;
  const layout = layoutFor(space, seats.length);
  const [picked, setPicked] = useState<{ id: number | null; offersKey: string } | null>(null);

  // A pick lasts while the same moves are on offer. With one snowman to pick, it is picked.
  const offersKey = board.offers.map(({ move }) => move).join();
  const pickable = new Set(board.offers.map(({ snowman }) => snowman));
  const [onlyOne = null] = pickable.size === 1 ? pickable : [];
  const chosen = onlyOne ?? (picked?.offersKey === offersKey ? picked.id : null);
  const actions = board.offers.filter((offer) => offer.square === null && offer.snowman === chosen);

  return (
    <div class="snowman">
      {board.players.map((player, seat) => (
        <Card
          key={seat}
          player={player}
          seat={seats[seat] as Seat}
          box={layout.cards(seat)}
          idleLimit={board.idle_limit}
          active={seat === toMove}
          out={player.height === 0 && board.tiles.length === 16}
        />
      ))}
      <Comet
        {...props}
        box={layout.comet}
        chosen={chosen}
        onChoose={(id) => setPicked({ id, offersKey })}
      />
      <div class="actions" style={onBox(layout.actions)}>
        {actions.map(({ move, kind }) => (
          <button
            key={kind}
            type="button"
            class={`button ${ACTIONS[kind]?.look}`}
            data-next
            {...advising(move === advised)}
            onClick={() => play(move)}
          >
            {ACTIONS[kind]?.label} <small>{ACTIONS[kind]?.hint}</small>
          </button>
        ))}
        {actions.length === 0 && (
          <p>
            {board.offers.length
              ? "Pick one of the snowmen that are lit up."
              : "A snowman walks along its tile’s arrows, as far as the number says."}
          </p>
        )}
      </div>
    </div>
  );
}

interface CardProps {
  player: SnowmanPlayer;
  seat: Seat;
  box: Box;
  idleLimit: number;
  active: boolean;
  out: boolean;
}

function Card({ player, seat, box, idleLimit, active, out }: CardProps) {
  return (
    <section
      class={`slab player-card ${active ? "active" : ""} ${out ? "out" : ""}`}
      style={{ ...onBox(box), "--seat": seat.colour }}
    >
      <svg class="portrait" viewBox="-27 -74 60 80" aria-hidden="true">
        {out ? (
          <ellipse cy="-4" rx="24" ry="7" fill={seat.colour} opacity="0.5" />
        ) : (
          <Figure colour={seat.colour} height={3} />
        )}
      </svg>
      <header>
        <h2>
          <SuitSign suit={player.suit} /> {seat.name}
        </h2>
        <span class="flavour">{player.flavour}</span>
      </header>
      {out ? (
        <p>Melted away</p>
      ) : (
        <p>
          <span role="img" aria-label={counted(player.coins, "coin")}>
            <Coin /> <b key={player.coins}>{player.coins}</b>
          </span>
          <span role="img" aria-label={`${counted(player.height, "pyramid")} standing`}>
            <i class="height" /> <b key={player.height}>{player.height}</b>
          </span>
          <span
            class={player.idle === idleLimit ? "idle overheated" : "idle"}
            role="img"
            aria-label={`${player.idle} of ${idleLimit} turns without a fight`}
          >
            <small>idle</small>
            {range(idleLimit).map((turn) => (
              <i key={turn} class={turn < player.idle ? "lit" : undefined} />
            ))}
          </span>
        </p>
      )}
    </section>
  );
}
