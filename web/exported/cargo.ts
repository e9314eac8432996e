// What the export packed into this page.
import { CARGO_ID, unpackCargo } from '../../core/export/cargo.ts';

const holder = document.getElementById(CARGO_ID);
export const cargo = unpackCargo(holder?.textContent ?? '');
holder?.remove();
