// A table sends its past steps with brief cues. A board asks for the whole of one when it needs it.

import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

/** Null in a lesson or a review, whose cues are whole already. */
export const CueSource = createContext<((step: number) => Promise<unknown>) | null>(null);

/** Undefined while it is on its way, and null if there is no more to be had. */
export function useWholeCue<Cue>(step: number | undefined): Cue | null | undefined {
  const source = useContext(CueSource);
  const [fetched, setFetched] = useState<Record<number, Cue | null>>({});
  useEffect(() => {
    if (step === undefined || !source || step in fetched) return;
    const keep = (cue: unknown) => setFetched((old) => ({ ...old, [step]: cue as Cue | null }));
    source(step).then(keep, () => keep(null));
  }, [step]);
  return step === undefined || !source ? null : fetched[step];
}
