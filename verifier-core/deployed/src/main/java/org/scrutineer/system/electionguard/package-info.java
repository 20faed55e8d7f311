/**
 * Verifies the records of Microsoft's and the Election Tech Initiative's ElectionGuard, 0.95 to 1.1 and 1.91, from the guardians'
 * keys to the tally. {@code ElectionRecord} shows the chain; {@code Formulas1} and {@code Formulas191} hold what the two versions
 * hash differently.
 */
package org.scrutineer.system.electionguard;
