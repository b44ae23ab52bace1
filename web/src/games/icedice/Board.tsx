import "./icedice.css";
import type { BoardProps } from "../../board/game";
import { onBox } from "../../board/Stage";
import { advising, offering } from "../../pieces/controls";
import { Die } from "../../pieces/Die";
import { ColourMark, MarkedPyramid, SeatMark } from "../../pieces/marks";
import { Piece, transformTo } from "../../pieces/Piece";
import { Outline, SIZE_NAMES } from "../../pieces/Pyramid";
import { useIdentities } from "../../pieces/stableIds";
import { listed, possessive, range } from "../../ui/words";
import type { IceDiceBoard, IceDiceCue } from "../../wire";
import { Claims } from "./Claims";
import { COLOUR_NAMES, ColourFace, colourName, plastic, SizeFace, sizeFaceName } from "./faces";
import { type Layout, layoutFor, piecesOn, slotOf, treePlaces, vaultCell } from "./layout";
import { ROLL, STOP } from "./moves";

export type Props = BoardProps<IceDiceBoard, IceDiceCue>;

const SHOUTS: Partial<Record<IceDiceCue["kind"], string>> = { bust: "Bust!", rainbow: "Rainbow!" };

export function Board(props: Props) {
  const { board, cue, seats, space } = props;
  const layout = layoutFor(space, seats.length);
  const pieces = useIdentities(piecesOn(board, layout));
  const { slots } = layout;
  const shout = cue && SHOUTS[cue.kind];

  return (
    <div class={`icedice after-${cue?.kind} ${layout.sideLabels ? "side-labels" : ""}`}>
      {seats.map((_, seat) => (
        <Vault key={seat} {...props} layout={layout} seat={seat} />
      ))}
      <section class="slab" style={onBox(layout.bank)} aria-label={`Bank: ${contents(board.bank)}`}>
        <header>
          <h2>Bank</h2>
        </header>
      </section>
      <Counter {...props} layout={layout} />
      <svg class="gaps" width={space.width} height={space.height} aria-hidden="true">
        {[...treePlaces(board, layout)].map(({ seat, colour, size, copy, spot }) => (
          <g key={[seat, colour, size, copy].join()} style={{ transform: transformTo(spot) }}>
            <Outline colour={plastic(colour)} size={size} />
          </g>
        ))}
      </svg>
      <Claims {...props} layout={layout} />
      {pieces.map(({ id, colour, size, spot }) => (
        <Piece key={id} spot={spot}>
          <MarkedPyramid name={colourName(colour)} size={size} />
        </Piece>
      ))}
      {shout && (
        <p
          key={cue.step}
          class="shout"
          aria-hidden="true"
          style={{ left: `${slots.x + slots.width / 2}px`, top: `${slots.y - 12}px` }}
        >
          {shout}
        </p>
      )}
    </div>
  );
}

function Vault({
  board,
  seats,
  over,
  toMove,
  layout,
  seat,
}: Props & { layout: Layout; seat: number }) {
  const { name = "", colour } = seats[seat] ?? {};
  const [vault = [], trees = 0, box] = [board.vaults[seat], board.trees[seat], layout.vaults[seat]];
  return (
    <>
      <section
        class={seat === (over ? toMove : board.player) ? "slab vault active" : "slab vault"}
        style={{ ...(box && onBox(box)), "--seat": colour }}
        aria-label={`${possessive(name)} Vault: ${contents(vault)}`}
      >
        <header>
          <h2>
            <SeatMark seat={seat} colour={colour} />{" "}
            {layout.sideLabels ? name : `${possessive(name)} Vault`}
          </h2>
          <span class="tally">
            <span>
              {trees} of {board.trees_to_win} trees
            </span>
            {range(board.trees_to_win).map((tree) => (
              <i key={tree} class={tree < trees ? "grown" : undefined} />
            ))}
          </span>
        </header>
      </section>
      {vault.map((counts, column) => (
        <div
          key={column}
          class={Math.min(...counts) > 0 ? "plot grown" : "plot"}
          style={{ ...onBox(vaultCell(layout, seat, column)), "--plastic": plastic(column) }}
        />
      ))}
    </>
  );
}

function Counter({ board, cues, space, tempo, advised, play, layout }: Props & { layout: Layout }) {
  const roll = cues.findLast(({ kind }) => kind === "rolled" || kind === "bust");
  const die = { size: space.shape === "wide" ? 60 : 46, rollKey: roll?.step ?? null, tempo };
  const [colourFace, sizeFace] = [board.colour_face ?? 5, board.size_face ?? 2];
  const held = board.counter.flatMap((size, colour) =>
    size === null ? [] : [`${SIZE_NAMES[size]} ${COLOUR_NAMES[colour]}`],
  );
  const risk = Math.round(100 * board.bust_chance);
  const choice = (move: string, label: string, look: string) => (
    <button
      type="button"
      class={`button ${look}`}
      disabled={!board.may_roll_or_stop && board.claims.length === 0}
      data-next
      {...offering(board.may_roll_or_stop)}
      {...advising(move === advised)}
      onClick={() => play(move)}
    >
      {label}
    </button>
  );
  return (
    <>
      <section
        class="slab counter"
        style={onBox(layout.counter)}
        aria-label={`Counter: ${listed(held) || "empty"}`}
      >
        <header>
          <h2>Counter</h2>
          <span class="risk" style={{ "--risk": `${risk}%` }}>
            Next roll: <b>{risk}%</b> to bust <i />
          </span>
        </header>
      </section>
      {COLOUR_NAMES.map((name, colour) => (
        <div
          key={name}
          class="plot"
          style={{ ...onBox(slotOf(layout, colour)), "--plastic": plastic(colour) }}
        >
          <svg viewBox="-12 -12 24 24" aria-hidden="true">
            {board.counter[colour] === null && <ColourMark name={name} fill="currentColor" />}
          </svg>
        </div>
      ))}
      <div class="controls" style={onBox(layout.controls)}>
        <Die
          {...die}
          faces={range(6).map((face) => <ColourFace key={face} face={face} />)}
          face={colourFace}
          label={`Colour die: ${colourName(colourFace)}`}
        />
        <Die
          {...die}
          faces={range(6).map((face) => <SizeFace key={face} face={face} />)}
          face={sizeFace}
          label={`Size die: ${sizeFaceName(sizeFace)}`}
        />
        {choice(ROLL, "Roll again", "primary")}
        {choice(STOP, "Stop", "good")}
      </div>
    </>
  );
}

function contents(area: number[][]): string {
  const pieces = area.flatMap((counts, colour) =>
    counts.flatMap((n, size) => (n ? [`${n} ${SIZE_NAMES[size]} ${COLOUR_NAMES[colour]}`] : [])),
  );
  return listed(pieces) || "empty";
}
