// flags: read-only

// Atomics hold only integers, so ink is counted in sixteenths.
// One pixel can take 268 million particles before its counter wraps.
const SPLAT_UNITS = 16.0;
