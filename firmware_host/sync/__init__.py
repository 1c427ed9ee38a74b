"""Several stations, one game: records shared through NATS JetStream, or merged from a file."""
