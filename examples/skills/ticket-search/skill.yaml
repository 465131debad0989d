name: ticket-search
version: 1.0.0
description: Find support tickets by their state or the words in their subject.
when_to_use: The user wants to find, list or count support tickets.
when_not_to_use: The user wants to close or answer a ticket.
owner: support
input_schema:
  type: object
  properties:
    state: {type: string, enum: [open, waiting, closed], description: Which tickets to look in}
    keyword: {type: string, description: Words in the subject}
  required: [state]
  additionalProperties: false
examples:
  - input: Which tickets about refunds are still open?
negative_examples:
  - input: Close ticket 81.
