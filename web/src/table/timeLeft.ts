import { useEffect, useMemo, useState } from "preact/hooks";
import type { Update } from "../wire";

const LAST_SECONDS = 120;

/** The seconds left of a turn that has a limit. It counts each second only near the end. */
export function useTimeLeft(update: Update): number | null {
  const { seconds_left: told } = update;
  const toldAt = useMemo(Date.now, [update]);
  const [ticks, setTicks] = useState(0);
  const left = told === null ? null : Math.max(told - (Date.now() - toldAt) / 1000, 0);
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => setTicks(ticks + 1), left > LAST_SECONDS ? 20_000 : 1000);
    return () => clearTimeout(timer);
  }, [update, ticks]);
  return left;
}
