#pragma once

#include "calls.h"
#include "embedding/trainer.h"
#include "gnn/relational_encoder.h"

namespace triplelab::js {

// What a model's handle stands for.
struct Session {
  Session(std::shared_ptr<const KnowledgeGraph> graph, Options options)
      : embedding(std::move(graph), std::move(options), gnn::makeRelationalEncoder), trainer(embedding) {}

  // The request's model, with no update left halfway.
  static std::shared_ptr<Session> of(const val& request) {
    std::shared_ptr<Session> session = Handles<Session>::get(request["model"]);
    session->trainer.settle();
    return session;
  }

  const KnowledgeGraph& graph() const { return embedding.graph(); }

  // For anything that shows scores: a diverged model has none worth believing.
  Decoder soundDecoder() const {
    trainer.requireSound();
    return embedding.decoder();
  }

  Embedding embedding;
  Trainer trainer;
};

// Gives the session a handle.
inline val describeSession(const std::shared_ptr<Session>& session) {
  return record({{"handle", Handles<Session>::add(session)},
                 {"options", optionsInEffect(session->embedding.options())}});
}

}  // namespace triplelab::js
