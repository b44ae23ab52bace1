// The pyramids that can be taken or stolen, and those that a player may try for in vain.

import { useState } from "preact/hooks";
import { type Box, onBox } from "../../board/Stage";
import { Attempt, advising } from "../../pieces/controls";
import { MarkedPyramid } from "../../pieces/marks";
import { SIZE_NAMES } from "../../pieces/Pyramid";
import { range } from "../../ui/words";
import type { IceDiceClaim } from "../../wire";
import type { Props } from "./Board";
import { COLOUR_NAMES, colourName, sizesOnFace } from "./faces";
import { bankCell, claimsInCellOf, type Layout, sizeMenu, vaultCell } from "./layout";
import { writeClaim } from "./moves";

type ClaimsProps = Props & { layout: Layout };

export function Claims(props: ClaimsProps) {
  const { board, seats, advised, space, layout, play } = props;
  const { claims } = board;
  // Two sizes in one column of a Vault are too close for a finger, so that column opens a menu.
  const claimsKey = claims.map(({ move }) => move).join();
  const [asked, setAsked] = useState<{ move: string; claimsKey: string } | null>(null);
  const opened = claims.find(({ move }) => asked?.claimsKey === claimsKey && asked.move === move);

  function labelOf({ colour, size, victim }: IceDiceClaim, isOneOfTwo = false) {
    const piece = `${isOneOfTwo ? "a" : `the ${SIZE_NAMES[size]}`} ${colourName(colour)}`;
    return victim === null ? `Take ${piece}` : `Steal ${piece} from ${seats[victim]?.name}`;
  }

  function target(claim: IceDiceClaim) {
    const { move, colour, size, victim } = claim;
    const neighbours = claimsInCellOf(claim, claims);
    if (neighbours[0] !== claim) return null;
    const [hasMenu, isOpen] = [neighbours.length > 1, claim === opened];
    const box =
      victim === null ? bankCell(layout, colour, size) : vaultCell(layout, victim, colour);
    return [
      <button
        key={move}
        type="button"
        class={victim === null ? "target" : "target steal"}
        style={onBox(box)}
        aria-label={labelOf(claim, hasMenu)}
        aria-expanded={hasMenu ? isOpen : undefined}
        data-next={!opened}
        {...advising(!isOpen && neighbours.some((neighbour) => neighbour.move === advised))}
        onClick={() => (hasMenu ? setAsked(isOpen ? null : { move, claimsKey }) : play(move))}
      >
        {victim !== null && <span>steal</span>}
      </button>,
      isOpen && menu(neighbours, sizeMenu(space, box)),
    ];
  }

  const menu = (neighbours: IceDiceClaim[], box: Box) => (
    <div key="menu" class="slab sizes" style={onBox(box)}>
      {neighbours.map((claim) => (
        <button
          key={claim.move}
          type="button"
          class="target"
          aria-label={labelOf(claim)}
          data-next
          {...advising(claim.move === advised)}
          onClick={() => play(claim.move)}
        >
          <svg viewBox="-24 -50 48 54" aria-hidden="true">
            <MarkedPyramid name={colourName(claim.colour)} size={claim.size} />
          </svg>
          {SIZE_NAMES[claim.size]}
        </button>
      ))}
    </div>
  );

  return (
    <>
      {(claims.length > 0 || board.may_roll_or_stop) && <Attempts {...props} />}
      {claims.map(target)}
    </>
  );
}

/** These lie under the targets, so each is reached only where nothing is on offer. */
function Attempts({ board, layout, play }: ClaimsProps) {
  const rolled = sizesOnFace(board.size_face ?? 0);
  return COLOUR_NAMES.flatMap((name, colour) => [
    ...SIZE_NAMES.map((sizeName, size) => (
      <Attempt
        key={`${name} ${sizeName}`}
        box={bankCell(layout, colour, size)}
        onTry={() => play(writeClaim(colour, size))}
      />
    )),
    ...board.vaults.map((vault, seat) => {
      const size = [...rolled, ...range(SIZE_NAMES.length)].find((each) => vault[colour]?.[each]);
      return (
        size !== undefined && (
          <Attempt
            key={`${name} ${seat}`}
            box={vaultCell(layout, seat, colour)}
            onTry={() => play(writeClaim(colour, size, seat))}
          />
        )
      );
    }),
  ]);
}
