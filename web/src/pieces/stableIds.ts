import { useRef } from "preact/hooks";

interface Counted {
  /** Pieces of one kind look alike. */
  kind: string;
  /** Unique among the pieces of a kind. */
  place: string;
}

type Known<T> = T & { id: number };

/**
 * A view only counts alike pieces, but each needs a lasting id in order to glide. Those that
 * stayed keep theirs, and one that arrived takes the id of one that left.
 */
export function withIdentities<T extends Counted>(last: Known<Counted>[], pieces: T[]): Known<T>[] {
  const unclaimed = new Set(last);
  let nextId = Math.max(-1, ...last.map(({ id }) => id)) + 1;

  function claim(fits: (old: Counted) => boolean): number | undefined {
    const old = [...unclaimed].find(fits);
    if (old) unclaimed.delete(old);
    return old?.id;
  }

  const stayed = pieces.map((p) => claim((old) => old.kind === p.kind && old.place === p.place));
  const known = pieces.map((piece, index) => ({
    ...piece,
    id: stayed[index] ?? claim((old) => old.kind === piece.kind) ?? nextId++,
  }));
  // A node that changes its place among its siblings loses its transition.
  return known.toSorted((a, b) => a.id - b.id);
}

export function useIdentities<T extends Counted>(pieces: T[]): Known<T>[] {
  const last = useRef<Known<T>[]>([]);
  last.current = withIdentities(last.current, pieces);
  return last.current;
}
