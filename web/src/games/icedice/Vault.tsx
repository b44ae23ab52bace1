import { SeatName } from "../../board/SeatName";
import { type Box, onBox } from "../../board/Stage";
import { Piece } from "../../pieces/Piece";
import { heightOf, Outline, SIZE_NAMES } from "../../pieces/Pyramid";
import { listed, possessive, range } from "../../ui/words";
import type { LaidOut } from "./Board";
import { COLOUR_NAMES, plastic } from "./faces";
import { looseOf, partsOfVault, treeIn } from "./layout";

/** The pyramids themselves are drawn by the board, so that they can glide from place to place. */
export function Vault({ board, log, seats, over, layout, seat }: LaidOut & { seat: number }) {
  const { name = "", colour } = seats[seat] ?? {};
  const [vault = [], trees = 0] = [board.vaults[seat], board.trees[seat]];
  const { grove, column, plinth } = partsOfVault(board, layout, seat);
  const box = layout.vaults[seat] as Box;
  const kept = log.findLast(({ cue }) => ["stop", "rainbow", "bust"].includes(cue?.kind as string));
  const gained = kept?.player === seat && !over ? (kept.cue?.colours ?? []) : [];
  return (
    <>
      <section
        class={seat === board.player && !over ? "slab vault active" : "slab vault"}
        style={{ ...onBox(box), "--seat": colour }}
        aria-label={`${possessive(name)} Vault: ${contents(vault)}`}
      >
        <header style={{ marginRight: `${grove.width - 4}px` }}>
          <h2>
            <SeatName {...{ seats, seat }} />
          </h2>
          <span class="unseen">
            {trees} of {board.trees_to_win} trees
          </span>
        </header>
      </section>
      <p class="grove" style={onBox(grove)} aria-hidden="true">
        <span>
          {trees} of {board.trees_to_win}
        </span>
      </p>
      {range(Math.max(board.trees_to_win, trees)).map((tree) => (
        <div
          key={tree}
          class={tree < trees ? "plinth grown" : "plinth"}
          style={onBox(plinth(tree))}
        />
      ))}
      {vault.map((_, each) => (
        <div
          key={each}
          class={gained.includes(each) ? "plot latest" : "plot"}
          style={{ ...onBox(column(each)), "--plastic": plastic(each) }}
        />
      ))}
      {vault.map((counts, each) => (
        <Gaps key={each} loose={looseOf(counts)} colour={each} box={column(each)} />
      ))}
      <svg class="counts" width="1" height="1" aria-hidden="true">
        {vault.map((counts, each) => (
          <Counts key={each} loose={looseOf(counts)} box={column(each)} />
        ))}
      </svg>
    </>
  );
}

/** What a tree that has been begun still lacks. */
function Gaps({ loose, colour, box }: { loose: number[]; colour: number; box: Box }) {
  if (!loose.some(Boolean)) return null;
  return (
    <>
      {treeIn(box).map(
        ({ size, spot }) =>
          !loose[size] && (
            <Piece key={size} spot={spot} class="gap">
              <Outline colour={plastic(colour)} size={size} />
              <text y={-0.13 * heightOf(size)} x="1">
                {"SML"[size]}
              </text>
            </Piece>
          ),
      )}
    </>
  );
}

function Counts({ loose, box }: { loose: number[]; box: Box }) {
  return (
    <>
      {treeIn(box).map(
        ({ size, spot: { x, y, scale } }) =>
          (loose[size] ?? 0) > 1 && (
            <text key={size} x={x + (9 + 2 * size) * scale} y={y - 4 * scale}>
              ×{loose[size]}
            </text>
          ),
      )}
    </>
  );
}

export function contents(area: number[][]): string {
  const pieces = area.flatMap((counts, colour) =>
    counts.flatMap((n, size) => (n ? [`${n} ${SIZE_NAMES[size]} ${COLOUR_NAMES[colour]}`] : [])),
  );
  return listed(pieces) || "empty";
}
