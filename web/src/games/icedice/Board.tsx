import "./icedice.css";
import type { BoardProps } from "../../board/game";
import { onBox } from "../../board/Stage";
import { ColourMark, MarkedPyramid } from "../../pieces/marks";
import { Piece } from "../../pieces/Piece";
import { Shadow, SIZE_NAMES } from "../../pieces/Pyramid";
import { useIdentities } from "../../pieces/stableIds";
import type { IceDiceBoard, IceDiceCue } from "../../wire";
import { Claims } from "./Claims";
import { Counter } from "./Counter";
import { COLOUR_NAMES, colourName, plastic } from "./faces";
import { bankCell, type Layout, layoutFor, piecesOn } from "./layout";
import { contents, Vault } from "./Vault";

export type Props = BoardProps<IceDiceBoard, IceDiceCue>;
export type LaidOut = Props & { layout: Layout };

function shoutFor({ kind, trees }: IceDiceCue): string | undefined {
  if (trees) return trees > 1 ? `${trees} trees!` : "A tree!";
  return { bust: "Bust!", rainbow: "Rainbow!" }[kind as string];
}

export function Board(props: Props) {
  const { board, cue, film, seats, over, space } = props;
  const layout = layoutFor(space, seats.length, over);
  const pieces = useIdentities(piecesOn(board, layout));
  const isKept = cue?.kind === "stop";
  const place =
    (isKept && layout.vaults[props.log.findLast((event) => event.cue)?.player ?? 0]) ||
    layout.counter;
  const shout = cue && !film && shoutFor(cue);

  return (
    <div class={`icedice after-${film ? "throw" : cue?.kind}`}>
      {seats.map((_, seat) => (
        <Vault key={seat} {...props} {...{ layout, seat }} />
      ))}
      {!over && (
        <>
          <Bank {...props} layout={layout} />
          <Counter {...props} layout={layout} />
          <Claims {...props} layout={layout} />
        </>
      )}
      {pieces.map(({ id, colour, size, spot, isInVault, isSpare }) => (
        <Piece key={id} spot={spot} class={isSpare || (over && !isInVault) ? "spare" : ""}>
          {(size === 2 || !isInVault) && <Shadow colour={plastic(colour)} size={size} />}
          <MarkedPyramid name={colourName(colour)} size={size} />
        </Piece>
      ))}
      {shout && (
        <p
          key={cue.step}
          class="shout"
          aria-hidden="true"
          style={{
            left: `${place.x + place.width / 2}px`,
            top: `${place.y + (isKept ? place.height / 2 : -6)}px`,
          }}
        >
          {shout}
        </p>
      )}
    </div>
  );
}

function Bank({ board, layout }: LaidOut) {
  return (
    <>
      <section
        class="slab bank"
        style={onBox(layout.bank)}
        aria-label={`Bank: ${contents(board.bank)}`}
      >
        <header>
          <h2>Bank</h2>
        </header>
      </section>
      {COLOUR_NAMES.flatMap((name, colour) =>
        SIZE_NAMES.map((_, size) => {
          const count = board.bank[colour]?.[size] ?? 0;
          return (
            <p
              key={`${name} ${size}`}
              class="stock"
              style={onBox(bankCell(layout, colour, size))}
              aria-hidden="true"
            >
              {count > 0 ? (
                <b>{count}</b>
              ) : (
                <svg viewBox="-12 -12 24 24" aria-hidden="true">
                  <ColourMark name={name} fill="var(--line)" />
                </svg>
              )}
            </p>
          );
        }),
      )}
    </>
  );
}
