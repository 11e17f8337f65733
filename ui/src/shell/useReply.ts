import { useEffect, useState } from "preact/hooks";
import { showError } from "./Messages";

/** The latest answer of `load`, which is asked again whenever one of `inputs` changes. */
export function useReply<T>(load: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [reply, setReply] = useState<T>();
  useEffect(() => {
    let wanted = true;
    load().then((value) => wanted && setReply(value), showError);
    return () => {
      wanted = false;
    };
  }, inputs);
  return reply;
}
