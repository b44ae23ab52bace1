import "./icedice.css";
import { Die } from "../../pieces/Die";
import { useIdentities } from "../../pieces/identities";
import { Piece, transformTo } from "../../pieces/Piece";
import { Outline, Pyramid, SIZE_NAMES } from "../../pieces/Pyramid";
import type { BoardProps } from "../../shell/game";
import { onBox } from "../../shell/Stage";
import { listed, possessive, range } from "../../shell/words";
import type { IceDiceBoard, IceDiceCue } from "../../wire";
import { COLOUR_NAMES, ColourFace, colourFaceName, plastic, SizeFace, sizeFaceName } from "./faces";
import {
  type Layout,
  layoutFor,
  piecesOn,
  slotOf,
  targetOf,
  treePlaces,
  vaultCell,
} from "./layout";

type Props = BoardProps<IceDiceBoard, IceDiceCue>;

const SHOUTS: Partial<Record<IceDiceCue["kind"], string>> = { bust: "Bust!", rainbow: "Rainbow!" };

export function Board(props: Props) {
  const { board, cue, seats, space, play } = props;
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
      {board.claims.map((claim) => {
        const piece = `${SIZE_NAMES[claim.size]} ${COLOUR_NAMES[claim.colour]}`;
        const victim = seats[claim.victim ?? -1];
        return (
          <button
            key={claim.move}
            type="button"
            class={victim ? "target steal" : "target"}
            style={onBox(targetOf(layout, claim, board.claims))}
            aria-label={victim ? `Steal the ${piece} from ${victim.name}` : `Take the ${piece}`}
            onClick={() => play(claim.move)}
          />
        );
      })}
      {pieces.map(({ id, colour, size, spot }) => (
        <Piece key={id} spot={spot}>
          <Pyramid colour={plastic(colour)} size={size} />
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

function Vault({ board, seats, over, layout, seat }: Props & { layout: Layout; seat: number }) {
  const { name = "", colour } = seats[seat] ?? {};
  const [vault = [], trees = 0, box] = [board.vaults[seat], board.trees[seat], layout.vaults[seat]];
  return (
    <>
      <section
        class={seat === board.player && !over ? "slab vault active" : "slab vault"}
        style={{ ...(box && onBox(box)), "--seat": colour }}
        aria-label={`${possessive(name)} Vault: ${contents(vault)}`}
      >
        <header>
          <h2>
            <i class="dot" /> {layout.sideLabels ? name : `${possessive(name)} Vault`}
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

function Counter({ board, cues, space, tempo, play, layout }: Props & { layout: Layout }) {
  const roll = cues.findLast(({ kind }) => kind === "rolled" || kind === "bust");
  const die = { size: space.wide ? 60 : 46, rollKey: roll?.step ?? null, tempo };
  const [colourFace, sizeFace] = [board.colour_face ?? 5, board.size_face ?? 2];
  const held = board.counter.flatMap((size, colour) =>
    size === null ? [] : [`${SIZE_NAMES[size]} ${COLOUR_NAMES[colour]}`],
  );
  const risk = Math.round(100 * board.bust_chance);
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
        />
      ))}
      <div class="controls" style={onBox(layout.controls)}>
        <Die
          {...die}
          faces={range(6).map((face) => <ColourFace key={face} face={face} />)}
          face={colourFace}
          label={`Colour die: ${colourFaceName(colourFace)}`}
        />
        <Die
          {...die}
          faces={range(6).map((face) => <SizeFace key={face} face={face} />)}
          face={sizeFace}
          label={`Size die: ${sizeFaceName(sizeFace)}`}
        />
        <button
          type="button"
          class="button primary"
          disabled={!board.may_roll_or_stop}
          onClick={() => play("roll")}
        >
          Roll again
        </button>
        <button
          type="button"
          class="button good"
          disabled={!board.may_roll_or_stop}
          onClick={() => play("stop")}
        >
          Stop
        </button>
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
