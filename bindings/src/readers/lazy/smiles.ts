// One SMILES string as its heavy atoms and the bonds between them.
import { Molecule, SmilesParser } from "openchemlib";
import { messageOf } from "../../errors.js";

export interface Atom {
  element: string;
  /** Heavy neighbours. */
  degree: number;
  hydrogens: number;
  charge: number;
  aromatic: "false" | "true";
  ring: "false" | "true";
  /** By the atom's own multiple bonds, so the nitrogen of an amide is sp3. */
  hybridisation: "sp" | "sp2" | "sp3";
}

export interface Bond {
  from: number;
  to: number;
  order: string;
}

const maxLength = 10_000;
// The parser would read the wildcard * as carbon. No molecule in a table holds lawrencium.
const wildcardStandIn = "Lr";
const orderNames = ["dative", "single", "double", "triple", "quadruple"];
// The parser also takes search patterns, and passes over some faults. These are the tokens of plain SMILES.
const token =
  /\[\d*([A-Z][a-z]?|[a-z]{1,2}|\*)(@@?|@[A-Z]{2}\d+)?(H\d?)?(\++|-+|[-+]\d+)?(:\d+)?\]|Cl|Br|[BCNOPSFIbcnops*]|%\d\d|->|<-|[-=#$:/\\.()\d]/g;

function faultIn(smiles: string): string | undefined {
  if (smiles.length > maxLength) return `it has more than ${maxLength} characters`;
  const [stray] = smiles.replace(token, "");
  if (stray) return `${JSON.stringify(stray)} is out of place`;
  let depth = 0;
  for (const sign of smiles) if (depth >= 0) depth += Number(sign === "(") - Number(sign === ")");
  if (depth !== 0) return "its brackets do not match";
  return /^(?![A-Za-z[*])|[-=#$:/\\.(]($|\))|[=#]{2}/.test(smiles) ? "an atom is missing" : undefined;
}

function hybridisationOf(molecule: Molecule, atom: number): Atom["hybridisation"] {
  if (molecule.isAromaticAtom(atom)) return "sp2";
  // Sulfones and phosphates are written with double bonds, but are tetrahedral.
  if (molecule.getAtomicNo(atom) > 10 && molecule.getConnAtoms(atom) > 2) return "sp3";
  return (["sp3", "sp2"] as const)[molecule.getAtomPi(atom)] ?? "sp";
}

function graphOf(molecule: Molecule): { atoms: Atom[]; bonds: Bond[] } {
  molecule.ensureHelperArrays(Molecule.cHelperRings);
  const heavy = new Map<number, Atom & { position: number }>();
  for (let atom = 0; atom < molecule.getAllAtoms(); atom++) {
    if (molecule.getAtomicNo(atom) === 1) continue;
    heavy.set(atom, {
      position: heavy.size,
      element: molecule.getAtomLabel(atom).replace(wildcardStandIn, "*"),
      degree: 0,
      hydrogens: molecule.getImplicitHydrogens(atom),
      charge: molecule.getAtomCharge(atom),
      aromatic: `${molecule.isAromaticAtom(atom)}`,
      ring: `${molecule.isRingAtom(atom)}`,
      hybridisation: hybridisationOf(molecule, atom),
    });
  }
  const bonds: Bond[] = [];
  for (let bond = 0; bond < molecule.getAllBonds(); bond++) {
    const [from, to] = [heavy.get(molecule.getBondAtom(0, bond)), heavy.get(molecule.getBondAtom(1, bond))];
    for (const end of [from, to]) if (end) end[from && to ? "degree" : "hydrogens"]++;
    if (!from || !to) continue;
    const order = molecule.isAromaticBond(bond) ? "aromatic" : (orderNames[molecule.getBondOrder(bond)] ?? "other");
    bonds.push({ from: from.position, to: to.position, order });
  }
  return { atoms: [...heavy.values()], bonds };
}

/** The molecule, or what is wrong with it. */
export function parseSmiles(text: string): { atoms: Atom[]; bonds: Bond[] } | string {
  // ChemAxon's extensions follow between bars, and say nothing about the bonds.
  const smiles = text.replace(/\s+\|.*\|$/, "");
  const plain = smiles.replace(/\[\d*\*[^\]]*\]|\*/g, `[${wildcardStandIn}]`);
  try {
    return (
      faultIn(smiles) ??
      graphOf(new SmilesParser({ noCactvs: true }).parseMolecule(plain, { noCoordinates: true, noStereo: true }))
    );
  } catch (error) {
    return messageOf(error)
      .replace(/^.*SmilesParser: /, "")
      .replace(/[.;]? position:\d+$/, "")
      .replace(/^Class\$\w+: |\.$/g, "");
  }
}
