import { readFileSync } from "node:fs";
import { metricsCsv, models, ranksCsv } from "triplelab";
import { describe, expect, test } from "vitest";
import { expectFailure, labForFile, rowsOf } from "../support/lab.js";

const lab = await labForFile();
const family = await lab.knowledgeGraph({ dataset: "family", names: { entities: { Ada: "Ada Lovelace" } } });
const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());

test.each(models)("$title saves in the middle of an epoch, and goes on to the same file", async ({ name }) => {
  const options = { model: name, optimiser: "adam", batchSize: 8, epochs: 12, patience: 3 };
  const [whole, first] = [await lab.embedding(family, options), await lab.embedding(family, options)];
  await whole.train();
  await first.train({ epochs: 2, steps: 1 });
  const second = await lab.loadModel(await first.save());
  expect([await second.status(), second.options, second.graph.names]).toEqual([
    await first.status(),
    first.options,
    family.names,
  ]);
  await second.train();
  expect((await bytesOf(await second.save())).equals(await bytesOf(await whole.save()))).toBe(true);
  expect(await (await lab.loadModel(await whole.save())).evaluate()).toEqual(await whole.evaluate());
});

test("a finished run goes on when it is loaded with more epochs", async () => {
  const model = await lab.embedding(family, { epochs: 3 });
  await model.train();
  expect(await (await lab.loadModel(await model.save(), { epochs: 7 })).train()).toMatchObject({ epoch: 7 });
});

// The samples never change: a new version of the format gets new ones beside them.
describe.each(["version-1-conve", "version-1-rotate", "version-2-typed", "version-3-encoder"])(
  "the sample %s",
  (name) => {
    const read = (ending) => readFileSync(new URL(`../samples/${name}.${ending}`, import.meta.url));

    test("opens whole, and trains on", async () => {
      const model = await lab.loadModel(read("safetensors"));
      const { graph } = model;
      const expected = JSON.parse(read("json"));
      expect({
        options: model.options,
        status: await model.status(),
        history: await model.history(),
        counts: graph.counts,
        names: [...graph.names.entities],
        rules: graph.rules,
        scores: await model.score(await graph.facts("test")),
      }).toMatchObject({ ...expected.saved, scores: expected.saved.scores.map((score) => expect.closeTo(score, 5)) });
      expect((await model.train({ epochs: 2 })).loss).toBeCloseTo(expected.lossAfterTwoMoreEpochs, 4);
    });
  },
);

describe("a file that is no sound model", async () => {
  const model = await lab.embedding(family, { dimension: 2 });
  await model.train({ epochs: 1 });
  const saved = await bytesOf(await model.save());
  const headerEnd = 8 + saved.readUInt32LE();

  function altered(change) {
    const header = JSON.parse(saved.subarray(8, headerEnd));
    const data = Buffer.from(saved.subarray(headerEnd));
    change(header, (name) => data.subarray(...header[name].data_offsets));
    const text = Buffer.from(JSON.stringify(header));
    return new Blob([BigUint64Array.of(BigInt(text.length)), text, data]);
  }
  const replacing = (key, from, to) =>
    altered(({ __metadata__: metadata }) => Object.assign(metadata, { [key]: metadata[key].replace(from, to) }));

  test.each([
    ["empty", Buffer.alloc(0), "not a safetensors file"],
    ["text", Buffer.from("a\tr\tb\nb\tr\tc\n"), "not a safetensors file"],
    ["cut in the header", saved.subarray(0, 100), "cut short"],
    ["cut in the data", saved.subarray(0, -1), "cut short"],
    ["another program's", altered((header) => delete header.__metadata__), "not saved by triplelab"],
    ["from the future", replacing("version", "3", "4"), "format version 4"],
    ["without a tensor", altered((header) => delete header.relations), 'lacks the tensor "relations"'],
    ["with a wrong shape", altered((header) => header.entities.shape.reverse()), '"entities" should be F32 of shape'],
    ["with a wrong size", altered((header) => header.entities.shape.push(3)), "do not fit"],
    ["with other options", replacing("options", '"dimension":2', '"dimension":3'), "should be F32 of shape"],
    ["with NaN", altered((_, bytes) => bytes("entities").writeFloatLE(Number.NaN)), "not finite"],
    ["with an id too high", altered((_, bytes) => bytes("facts.train").writeInt32LE(999)), "not listed"],
    [
      "with a step too far",
      replacing("training", '"stepsInEpoch":0', '"stepsInEpoch":99'),
      "not a whole number from 0",
    ],
    ["with broken labels", altered((_, bytes) => bytes("labels").write("x")), "labels cannot be read"],
  ])("is refused when %s, and leaves nothing behind", async (_, file, message) => {
    await expectFailure(lab.loadModel(file), "invalid-data", message);
    const before = await lab.memoryInUse();
    await expectFailure(lab.loadModel(file), "invalid-data", message);
    expect((await lab.memoryInUse()) - before).toBeLessThan(200);
  });
});

describe("exports", () => {
  test("the split loads again as it was", async () => {
    const facts = {
      train: [
        ['"quoted"', "r", 'a "b"'],
        ["# NA", "r", "=1+1"],
      ],
      test: [["007", "r", "NA"]],
      testFalse: [["7", "r", "NA"]],
    };
    const files = await (await lab.knowledgeGraph({ facts })).exportSplits();
    expect(files.map(({ name }) => name)).toEqual(["train.tsv", "test.tsv", "test_negatives.tsv"]);
    const again = await lab.knowledgeGraph({ files });
    for (const part of Object.keys(facts)) expect(await rowsOf(again, part)).toEqual(facts[part]);
  });

  test("Embedding Projector gets a line for each entity, with the exact numbers and without ConvE's bias", async () => {
    const model = await lab.embedding(family, { model: "conve", dimension: 4 });
    const [vectors, metadata] = await Promise.all(
      (await model.exportVectors("projector")).map(({ content }) => content.text()),
    );
    const { values } = (await model.parameters()).entities;
    expect(Float32Array.from(vectors.trim().split(/\s/))).toEqual(values.filter((_, i) => i % 5 < 4));
    expect(metadata.split("\n")).toEqual([
      "name\tlabel",
      ...family.entities.map((label) => `${label === "Ada" ? "Ada Lovelace" : label}\t${label}`),
      "",
    ]);
  });

  test("the CSV files hold the evaluation's numbers", async () => {
    const evaluation = await (await lab.embedding(family)).evaluate("test", { byQuery: true });
    const column = async (blob, name) => {
      const [header, ...rows] = (await blob.text())
        .trim()
        .split("\r\n")
        .map((line) => line.split(","));
      return rows.map((row) => Number(row[header.indexOf(name)]));
    };
    expect(await column(await ranksCsv(evaluation), "rank")).toEqual(evaluation.byQuery.map(({ rank }) => rank));
    expect((await column(await metricsCsv(evaluation), "mrr")).slice(0, 2)).toEqual([
      evaluation.mrr,
      evaluation.bySide.head.mrr,
    ]);
    await expectFailure(ranksCsv({ ...evaluation, byQuery: null }), "invalid-option", "byQuery");
  });
});
