// The parts of a variant's name.
import { parseVariant, printVariant, type VariantPart } from '../../core/stack/variant.ts';

/** Nothing, for a name that cannot be read. */
export function partsOf(variant: string): VariantPart[] {
  try {
    return parseVariant(variant);
  } catch {
    return [];
  }
}

export function withoutPlugin(variant: string, id: string): string {
  return printVariant(partsOf(variant).filter(({ name }, i) => i === 0 || name !== id));
}
