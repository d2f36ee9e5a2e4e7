(define (domain porter)
  (:requirements :strips :typing)
  (:types room patient)
  (:predicates (porter-in ?r - room) (in ?p - patient ?r - room) (joins ?a ?b - room))
  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (porter-in ?from) (joins ?from ?to))
    :effect (and (not (porter-in ?from)) (porter-in ?to)))
  (:action push
    :parameters (?p - patient ?from ?to - room)
    :precondition (and (porter-in ?from) (in ?p ?from) (joins ?from ?to))
    :effect (and (not (porter-in ?from)) (not (in ?p ?from)) (porter-in ?to) (in ?p ?to))))
