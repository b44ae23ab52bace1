// Each pyramid is claimed at its place in the Bank. If that is empty, it is stolen from a Vault.

import { useState } from "preact/hooks";
import { type Box, inset, onBox } from "../../board/Stage";
import { Attempt, advising, Played } from "../../pieces/controls";
import { MarkedPyramid } from "../../pieces/marks";
import { SIZE_NAMES } from "../../pieces/Pyramid";
import { range } from "../../ui/words";
import type { IceDiceClaim } from "../../wire";
import type { LaidOut } from "./Board";
import { COLOUR_NAMES, colourName, sizesOnFace } from "./faces";
import { bankCell, looseOf, partsOfVault, treesOf } from "./layout";
import { writeClaim } from "./moves";

const isSamePiece = (a: IceDiceClaim, b?: IceDiceClaim) =>
  a.colour === b?.colour && a.size === b.size;

export function Claims(props: LaidOut) {
  const { board, seats, advised, played, layout, play } = props;
  const { claims } = board;
  const claimsKey = claims.map(({ move }) => move).join();
  const [asked, setAsked] = useState<{ move: string; claimsKey: string } | null>(null);
  const opened = claims.find(({ move }) => asked?.claimsKey === claimsKey && asked.move === move);
  const steals = claims.filter(
    (claim) => claim.victim !== null && (!opened || isSamePiece(claim, opened)),
  );
  const wasPlayed = claims.find(({ move }) => move === played);

  function labelOf({ colour, size, victim }: IceDiceClaim, isOneOfSeveral = false) {
    const piece = `the ${SIZE_NAMES[size]} ${colourName(colour)}`;
    if (victim === null) return `Take ${piece}`;
    return isOneOfSeveral ? `Steal ${piece}` : `Steal ${piece} from ${seats[victim]?.name}`;
  }

  function target(claim: IceDiceClaim) {
    const { move, colour, size, victim } = claim;
    const alike = claims.filter((other) => isSamePiece(other, claim));
    if (alike[0] !== claim) return null;
    const [hasChoice, isOpen] = [alike.length > 1, claim === opened];
    return (
      <button
        key={move}
        type="button"
        class={victim === null ? "target" : "target steal"}
        style={onBox(bankCell(layout, colour, size))}
        aria-label={labelOf(claim, hasChoice)}
        aria-expanded={hasChoice ? isOpen : undefined}
        data-next={!opened}
        {...advising(!isOpen && alike.some((each) => each.move === advised))}
        onClick={() => (hasChoice ? setAsked(isOpen ? null : { move, claimsKey }) : play(move))}
      >
        {victim !== null && (
          <>
            <svg viewBox="-23 -48 46 52" aria-hidden="true">
              <MarkedPyramid name={colourName(colour)} size={size} />
            </svg>
            <span>steal</span>
          </>
        )}
      </button>
    );
  }

  /** The whole Vault is the button, and stays in sight. */
  const victimOf = (claim: IceDiceClaim) => (
    <button
      key={claim.move}
      type="button"
      class="target victim"
      style={onBox(layout.vaults[claim.victim ?? 0] as Box)}
      aria-label={labelOf(claim)}
      data-next
      {...advising(claim.move === advised)}
      onClick={() => play(claim.move)}
    >
      <span>steal</span>
    </button>
  );

  return (
    <>
      {(claims.length > 0 || board.may_roll_or_stop) && <Attempts {...props} />}
      {steals.map((claim) => {
        const box = placeOf(props, claim);
        // Where two sizes stand in one place, a touch cannot say which, so the Bank has to.
        const isPlain = !steals.some(
          (other) =>
            other !== claim && other.victim === claim.victim && other.colour === claim.colour,
        );
        return (
          <div
            key={claim.move}
            class="loot attempt"
            aria-hidden="true"
            style={onBox(inset(box, 0, 1))}
            onClick={isPlain ? () => play(claim.move) : undefined}
          />
        );
      })}
      {claims.map(target)}
      {opened && steals.map(victimOf)}
      {wasPlayed && <Played box={placeOf(props, wasPlayed)} />}
    </>
  );
}

/** Where the pyramid of a claim stands. A loose one is stolen before one in a tree. */
function placeOf({ board, layout }: LaidOut, { colour, size, victim }: IceDiceClaim): Box {
  if (victim === null) return bankCell(layout, colour, size);
  const [vault = [], { column, plinth }] = [
    board.vaults[victim],
    partsOfVault(board, layout, victim),
  ];
  return looseOf(vault[colour] ?? [])[size]
    ? column(colour)
    : plinth(treesOf(vault).lastIndexOf(colour));
}

/** These lie under the targets, so each is reached only where nothing is on offer. */
function Attempts({ board, layout, play }: LaidOut) {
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
            box={partsOfVault(board, layout, seat).column(colour)}
            onTry={() => play(writeClaim(colour, size, seat))}
          />
        )
      );
    }),
  ]);
}
