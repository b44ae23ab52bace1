// What lies over the tiles to be picked. Snowmen can stand too close for a finger, so tiles are pressed.

import { type Box, inset, onBox } from "../../board/Stage";
import { Coin } from "../../pieces/Coin";
import { Attempt, advising } from "../../pieces/controls";
import { possessive, range } from "../../ui/words";
import type { SnowmanFigure, SnowmanOffer } from "../../wire";
import type { CometProps } from "./Comet";
import { boxOf, SIDE, squareName, tileBox } from "./layout";
import { writeAttempt } from "./moves";

export function Choices(props: CometProps) {
  const { board, advised, box, chosen, play } = props;
  const { snowmen, offers } = board;
  const size = box.width;
  const advice = offers.find(({ move }) => move === advised);
  const destinations = offers.filter((offer) => offer.square !== null && offer.snowman === chosen);
  const pickable = snowmen.filter(({ id }) => offers.some((offer) => offer.snowman === id));
  const crowds = range(SIDE * SIDE).map((at) => pickable.filter(({ square }) => square === at));

  // A tile that is both picks with its upper half, and is walked to with its lower half.
  function partOf(square: number, half: "upper" | "lower"): Box {
    const tile = tileBox(size, square);
    const isBoth = crowds[square]?.length && destinations.some((offer) => offer.square === square);
    if (!isBoth) return tile;
    return half === "upper"
      ? inset(tile, 0, 0, tile.height / 2)
      : inset(tile, tile.height / 2, 0, 0);
  }

  return (
    <>
      {crowds.map((_, square) => {
        const move = writeAttempt(board, chosen, square);
        return (
          move && <Attempt key={square} box={tileBox(size, square)} onTry={() => play(move)} />
        );
      })}
      {destinations.map((offer) => (
        <div
          key={offer.move}
          class={offer.price ? "target reach priced" : "target reach"}
          style={onBox(inset(tileBox(size, offer.square ?? 0), 2))}
        />
      ))}
      {pickable.map((snowman) => (
        <div
          key={snowman.id}
          class={snowman.id === chosen ? "target halo chosen" : "target halo"}
          style={onBox(boxOf(size, snowman, snowmen))}
        />
      ))}
      {advice && <Advice {...props} offer={advice} />}
      {crowds.map(
        (crowd, square) =>
          crowd.length > 0 && (
            <Picker
              key={square}
              {...props}
              crowd={crowd}
              part={partOf(square, "upper")}
              wanted={advice?.snowman === chosen ? undefined : advice?.snowman}
            />
          ),
      )}
      {destinations.map((offer) => (
        <Destination
          key={offer.move}
          {...{ offer, play }}
          part={partOf(offer.square ?? 0, "lower")}
          isAdvised={offer === advice}
        />
      ))}
    </>
  );
}

/** The rings round the advised snowman and where it goes. */
function Advice({ board: { snowmen }, box, chosen, offer }: CometProps & { offer: SnowmanOffer }) {
  const snowman = snowmen.find(({ id }) => id === offer.snowman);
  const isPicked = offer.snowman === chosen;
  const ring = (around: Box, isNow: boolean) => (
    <div class="ring" style={onBox(around)} data-advised={isNow ? "now" : "also"} />
  );
  return (
    <>
      {snowman && ring(boxOf(box.width, snowman, snowmen), !isPicked)}
      {offer.square !== null && ring(inset(tileBox(box.width, offer.square), 4), isPicked)}
    </>
  );
}

interface PickerProps extends CometProps {
  /** The snowmen of one tile that can be picked. */
  crowd: SnowmanFigure[];
  part: Box;
  /** The advised snowman, until it is picked. */
  wanted?: number | null;
}

/** The first press picks the snowman that is nearest to it, and each further one the next. */
function Picker({ board, seats, box, chosen, onChoose, crowd, part, wanted }: PickerProps) {
  const at = crowd.findIndex(({ id }) => id === chosen);
  const advised = crowd.find(({ id }) => id === wanted);
  const { seat, square, height } = (crowd[at] ?? advised ?? crowd[0]) as SnowmanFigure;
  const others = crowd.length > 1 ? `, one of ${crowd.length} here: press again for the next` : "";

  function press({ detail, offsetX, offsetY }: MouseEvent) {
    const distance = (snowman: SnowmanFigure) => {
      const { x, y, width, height } = boxOf(box.width, snowman, board.snowmen);
      return Math.hypot(x + width / 2 - part.x - offsetX, y + height / 2 - part.y - offsetY);
    };
    const [nearest] = detail ? crowd.toSorted((a, b) => distance(a) - distance(b)) : crowd;
    const next = crowd.length > 1 ? crowd[(at + 1) % crowd.length] : undefined;
    onChoose((at < 0 ? (advised ?? nearest) : next)?.id ?? null);
  }

  return (
    <button
      type="button"
      class="pick"
      style={onBox(part)}
      aria-pressed={at >= 0}
      aria-label={`${possessive(seats[seat]?.name ?? "")} snowman on ${squareName(square)}, height ${height}${others}`}
      data-next={chosen === null}
      data-repeats={others || undefined}
      {...advising(advised !== undefined)}
      onClick={press}
    />
  );
}

interface DestinationProps {
  offer: SnowmanOffer;
  part: Box;
  isAdvised: boolean;
  play(move: string): void;
}

function Destination({
  offer: { move, kind, square, price },
  part,
  isAdvised,
  play,
}: DestinationProps) {
  const action = kind === "field" ? "Shield" : "Move to";
  return (
    <button
      type="button"
      class={price ? "destination priced" : "destination"}
      style={onBox(part)}
      aria-label={`${action} ${squareName(square ?? 0)}, ${price ? "for 1 coin" : "free"}`}
      data-next
      {...advising(isAdvised)}
      onClick={() => play(move)}
    >
      <span class="price">
        {price ? <Coin /> : null}
        {kind === "field" ? "Shield" : price || "Free"}
      </span>
    </button>
  );
}
