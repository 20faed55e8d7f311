/**
 * Checks ballots one by one, for a vote collector, a processing application or a voter's verification app. {@link
 * org.scrutineer.ballot.BallotVerifier} checks that an encrypted vote holds a real candidate, and {@link
 * org.scrutineer.ballot.SignedVoteVerifier} checks a whole signed vote.
 */
package org.scrutineer.ballot;
