package org.scrutineer.system.ballots;

/** One ballot: who cast it, on which list and question, and the bytes that the voter sent. */
@SuppressWarnings("ArrayRecordComponent")
public record Submission(String voter, String list, String question, byte[] ciphertext, byte[] proof) {}
