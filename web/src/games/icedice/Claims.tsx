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
import { bankCell, type Layout, rivalsOf, sizeMenu, vaultCell } from "./layout";

type ClaimsProps = Props & { layout: Layout };

export function Claims(props: ClaimsProps) {
  const { board, seats, advised, space, layout, play } = props;
  const { claims } = board;
  // Two sizes in one column of a Vault are too close for a finger, so that column opens a menu.
  const among = claims.map(({ move }) => move).join();
  const [asked, setAsked] = useState<{ move: string; among: string } | null>(null);
  const opened = claims.find(({ move }) => asked?.among === among && asked.move === move);

  function labelOf({ colour, size, victim }: IceDiceClaim, isOneOfTwo = false) {
    const piece = `${isOneOfTwo ? "a" : `the ${SIZE_NAMES[size]}`} ${colourName(colour)}`;
    return victim === null ? `Take ${piece}` : `Steal ${piece} from ${seats[victim]?.name}`;
  }

  function target(claim: IceDiceClaim) {
    const { move, colour, size, victim } = claim;
    const rivals = rivalsOf(claim, claims);
    if (rivals[0] !== claim) return null;
    const [hasMenu, isOpen] = [rivals.length > 1, claim === opened];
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
        {...advising(!isOpen && rivals.some((rival) => rival.move === advised))}
        onClick={() => (hasMenu ? setAsked(isOpen ? null : { move, among }) : play(move))}
      >
        {victim !== null && <span>steal</span>}
      </button>,
      isOpen && menu(rivals, sizeMenu(space, box)),
    ];
  }

  const menu = (rivals: IceDiceClaim[], box: Box) => (
    <div key="menu" class="slab sizes" style={onBox(box)}>
      {rivals.map((claim) => (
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
        onTry={() => play(`take ${name} ${sizeName}`)}
      />
    )),
    ...board.vaults.map((vault, seat) => {
      const size = [...rolled, ...range(SIZE_NAMES.length)].find((each) => vault[colour]?.[each]);
      return (
        size !== undefined && (
          <Attempt
            key={`${name} ${seat}`}
            box={vaultCell(layout, seat, colour)}
            onTry={() => play(`steal ${name} ${SIZE_NAMES[size]} from ${seat + 1}`)}
          />
        )
      );
    }),
  ]);
}
