/**
 * Verifies an election of Swiss Post's e-voting system 1.5, as its Verifier Specification 1.6.0 lays down. {@code Event}
 * shows the whole chain. {@code MixEvent} is for a package that holds only the shuffles and decryptions.
 */
package org.scrutineer.system.swisspost;
