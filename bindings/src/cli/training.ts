// What the commands that train share.
import type { Command } from "commander";
import type { CallControls } from "../connection.js";
import { invalidOption } from "../errors.js";
import { writeAtomically } from "../hosts/node-files.js";
import { startOf } from "./data.js";
import { progressPrinter, timed } from "./output.js";

interface Trainable<Status> {
  train(controls: CallControls<Status>): Promise<Status>;
  save(): Promise<Blob>;
}

const exitCodes = { SIGINT: 130, SIGTERM: 143 };

/** A safetensors file starts with a length in eight bytes, which no text does, and then a brace. */
export function isSavedModel(path: string): boolean {
  return /\.safetensors$/i.test(path) || startOf(path).startsWith("\0\0\0\0{", 4);
}

export function requireOnlyScheduleChanges(command: Command, options: string[]): void {
  const fixed = options.find(
    (name) => name !== "epochs" && name !== "patience" && command.getOptionValue(name) !== undefined,
  );
  if (fixed) invalidOption(`Option "${fixed}" is fixed in a saved model. Only --epochs and --patience can change.`);
}

/** Ctrl-C ends the training early, and still lets the model be saved. */
export async function trainAndSave<Status>(
  model: Trainable<Status>,
  out: string | undefined,
  describe: (status: Status) => string,
) {
  const stop = new AbortController();
  const onSignal = (signal: keyof typeof exitCodes) => {
    process.exitCode = exitCodes[signal];
    stop.abort();
  };
  const signals = out ? Object.keys(exitCodes) : [];
  for (const signal of signals) process.on(signal, onSignal);
  try {
    const [, seconds] = await timed(() =>
      model
        .train({ signal: stop.signal, onProgress: progressPrinter(describe) })
        .catch((error) => stop.signal.aborted || Promise.reject(error)),
    );
    if (out) await writeAtomically(out, await model.save());
    return { seconds, interrupted: stop.signal.aborted };
  } finally {
    for (const signal of signals) process.off(signal, onSignal);
  }
}
