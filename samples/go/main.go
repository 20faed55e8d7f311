// Command collector shows how a vote collector in Go uses Scrutineer's stream.
// It checks the ballots on standard input all at once, as the handlers of as
// many requests would, and prints a line for each.
//
//	collector scrutineer ballot --stream --key key.pem --parameters ballot-proofs.json <ballots.jsonl
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"sync"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("name the command that starts the stream")
	}
	var ballots []Ballot
	for input := json.NewDecoder(os.Stdin); input.More(); {
		var ballot Ballot
		if err := input.Decode(&ballot); err != nil {
			log.Fatal(err)
		}
		ballots = append(ballots, ballot)
	}

	stream, err := Start(os.Args[1], os.Args[2:]...)
	if err != nil {
		log.Fatal(err)
	}
	outcomes := make([]string, len(ballots))
	var handlers sync.WaitGroup
	for i := range ballots {
		handlers.Add(1)
		go func(i int) {
			defer handlers.Done()
			outcomes[i] = handle(stream, ballots[i])
		}(i)
	}
	handlers.Wait()
	for i, outcome := range outcomes {
		fmt.Println(i, outcome)
	}
	if err := stream.Close(); err != nil {
		log.Fatal(err)
	}
}

func handle(stream *Stream, ballot Ballot) string {
	answer, err := stream.Check(ballot)
	switch {
	case err != nil:
		return "not judged: " + err.Error()
	case answer.Accepted:
		return "accepted"
	default:
		return "rejected: " + answer.Reasons[0].Check
	}
}
