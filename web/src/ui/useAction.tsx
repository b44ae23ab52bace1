import { useRef, useState } from "preact/hooks";

/** For requests that a button makes: one at a time, with the reason if the last one failed. */
export function useAction() {
  const [problem, setProblem] = useState("");
  const [isBusy, setBusy] = useState(false);
  const isRunning = useRef(false);

  async function run(action: () => Promise<unknown>): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setProblem("");
    setBusy(true);
    await action().catch(({ message }: Error) => setProblem(message));
    isRunning.current = false;
    setBusy(false);
  }
  return { run, isBusy, problem };
}

export const Problem = ({ text }: { text: string }) =>
  text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
