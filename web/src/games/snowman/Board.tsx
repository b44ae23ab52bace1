import "./snowman.css";
import type { BoardProps } from "../../board/game";
import { onBox } from "../../board/Stage";
import { advising, Played } from "../../pieces/controls";
import { possessive } from "../../ui/words";
import type { SnowmanBoard, SnowmanCue, SnowmanOffer } from "../../wire";
import { Comet } from "./Comet";
import { layoutFor, squareName } from "./layout";
import { PlayerCard } from "./PlayerCard";
import { type Selection, useSelection } from "./selection";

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
/** A player with no more than this share of the leader's pyramids is offered the way out. */
const HOPELESS_SHARE = 0.4;

export function Board(props: Props) {
  const { board, seats, space } = props;
  const layout = layoutFor(space, seats.length);
  const selection = useSelection(board);
  return (
    <div class="snowman">
      {board.players.map((_, seat) => (
        <PlayerCard key={seat} {...props} seat={seat} box={layout.cards(seat)} />
      ))}
      <Comet {...props} box={layout.comet} selection={selection} />
      <div class="actions" style={onBox(layout.actions)}>
        <Actions {...props} selection={selection} />
      </div>
    </div>
  );
}

function Actions(props: Props & { selection: Selection }) {
  const { board, seats, toMove, held, over, advised, played, play, concede, selection } = props;
  const { actions, watched } = selection;
  const heights = board.players.map(({ height }) => height);
  const isMine = toMove !== null && held.includes(toMove);
  const isHopeless = isMine && (heights[toMove] ?? 0) <= HOPELESS_SHARE * Math.max(...heights);

  function wordsOf({ kind, snowman, square, price }: SnowmanOffer) {
    const from = board.snowmen.find(({ id }) => id === snowman)?.square ?? 0;
    const label = from === square ? "Walk right round" : `Walk here from ${squareName(from)}`;
    return ACTIONS[kind] ?? { label, hint: price ? "for 1 coin" : "free", look: "good" };
  }

  if (over) return null;
  return (
    <>
      {actions.map((offer) => (
        <button
          key={offer.move}
          type="button"
          class={`button ${wordsOf(offer).look}`}
          data-next={offer.kind !== "melt" || board.offers.every(({ kind }) => kind === "melt")}
          {...advising(offer.move === advised)}
          onClick={() => play(offer.move)}
        >
          {wordsOf(offer).label} <small>{wordsOf(offer).hint}</small>
          {offer.move === played && <Played />}
        </button>
      ))}
      {actions.length === 0 && (
        <p role="status">
          {watched
            ? `${possessive(seats[watched.seat]?.name ?? "")} snowman on ${squareName(watched.square)} can reach the marked tiles.`
            : "Press any snowman to see where it can go."}
        </p>
      )}
      {actions.length === 0 && isHopeless && concede && (
        <button type="button" class="button concede" onClick={concede}>
          Concede
        </button>
      )}
    </>
  );
}
