import { useEffect } from "preact/hooks";

/** Now, every so often while the page is in view, and as soon as it is in view again. */
export function usePolling(ask: () => Promise<unknown>, ms: number, inputs: unknown[] = []): void {
  useEffect(() => {
    let isAsking = false;
    async function poll() {
      if (isAsking) return;
      isAsking = true;
      await ask().finally(() => {
        isAsking = false;
      });
    }
    const pollIfSeen = () => document.hidden || poll();
    const timer = setInterval(pollIfSeen, ms);
    addEventListener("visibilitychange", pollIfSeen);
    void poll();
    return () => {
      clearInterval(timer);
      removeEventListener("visibilitychange", pollIfSeen);
    };
  }, inputs);
}
