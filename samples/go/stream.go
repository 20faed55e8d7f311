package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// Ballot is one line of the stream. The voter, the list and the question must
// come from the election's own records, never from what the voter sent.
type Ballot struct {
	Voter      string `json:"voter"`
	List       string `json:"list"`
	Question   string `json:"question"`
	Ciphertext []byte `json:"ciphertext"`
	Proof      []byte `json:"proof"`
}

// Reason is a check that a ballot fails.
type Reason struct {
	Check   string `json:"check"`
	Message string `json:"message"`
}

// Answer says whether a ballot is accepted, and if not, why.
type Answer struct {
	Accepted bool     `json:"accepted"`
	Reasons  []Reason `json:"reasons"`
}

type reply struct {
	Answer
	Error string `json:"error"`
}

// Stream is a running "scrutineer ballot --stream". Any number of goroutines
// may share it, and ballots that wait together are checked together.
type Stream struct {
	process *exec.Cmd
	input   io.WriteCloser
	// Answers come in the order of the lines. The lock keeps the order of
	// waiting the same.
	sending sync.Mutex
	waiting chan chan reply
	ended   chan struct{}
}

var errEnded = errors.New("the verifier has ended")

// Start runs the command, and returns when it is ready.
func Start(command string, arguments ...string) (*Stream, error) {
	process := exec.Command(command, arguments...)
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	messages, err := process.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	lines := bufio.NewReader(messages)
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return nil, fmt.Errorf("the verifier did not start: %w", process.Wait())
		}
		if strings.TrimSpace(line) == "scrutineer: ready" {
			break
		}
		fmt.Fprint(os.Stderr, line)
	}
	go io.Copy(os.Stderr, lines)
	s := &Stream{process: process, input: input, waiting: make(chan chan reply, 1024), ended: make(chan struct{})}
	go s.receive(json.NewDecoder(output))
	return s, nil
}

func (s *Stream) receive(output *json.Decoder) {
	defer close(s.ended)
	for {
		var r reply
		if output.Decode(&r) != nil {
			return
		}
		<-s.waiting <- r
	}
}

// Check judges one ballot. An error means that it was not judged and may be
// good: do not tell the voter that it is invalid.
func (s *Stream) Check(ballot Ballot) (Answer, error) {
	answer := make(chan reply, 1)
	if err := s.send(ballot, answer); err != nil {
		return Answer{}, err
	}
	select {
	case r := <-answer:
		if r.Error != "" {
			return Answer{}, errors.New(r.Error)
		}
		return r.Answer, nil
	case <-s.ended:
		return Answer{}, errEnded
	}
}

func (s *Stream) send(ballot Ballot, answer chan reply) error {
	// A nil slice would be written as null. A voter who sends nothing must get
	// a rejection, and not cause an error.
	ballot.Ciphertext = append([]byte{}, ballot.Ciphertext...)
	ballot.Proof = append([]byte{}, ballot.Proof...)
	s.sending.Lock()
	defer s.sending.Unlock()
	select {
	case s.waiting <- answer:
		return json.NewEncoder(s.input).Encode(ballot)
	case <-s.ended:
		return errEnded
	}
}

// Close ends the verifier. Call it once every Check has returned.
func (s *Stream) Close() error {
	s.input.Close()
	<-s.ended
	return s.process.Wait()
}
