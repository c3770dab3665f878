// The types of what the host sends. They follow `presenter/scene.py`, where each field is explained.

/**
 * A target is a text such as "card:3:0:17", "pile:3", "seat:2", "action:plant", "offer:5", "command:accept", "value:8",
 * "step:9" or "face:4". A card's second field is that of its pile, and its last is its face. "want:17" takes that face
 * out of the offer that is being built.
 * @typedef {string} Target
 * @typedef {number} Face an index in `Game.faces`
 * @typedef {{text: string, seat?: number, face?: Face}} Part
 * @typedef {{name: "give" | "want", faces: Face[]}} Side
 * @typedef {{tone: "heading" | "plain" | "quiet" | "loud", parts: Part[], is_private: boolean}} Line
 */

/**
 * @typedef {object} DrawnLook
 * @property {string} label
 * @property {string} title
 * @property {string} corner
 * @property {string} icon
 * @property {string} text
 * @property {string} flavour
 * @property {string} footer
 * @property {string} short_footer for a small card, if the footer can be shortened
 * @property {[number, number][]} steps of a price strip: so many cards pay so much
 * @property {number} copies
 * @property {number} shape the number of its card type
 * @property {string | null} ink a CSS colour
 */

/**
 * @typedef {object} Details
 * @property {string} type
 * @property {string} amount how many there are, in words
 * @property {[string, string | [number, number][]][]} columns
 * @property {string} [picture] its address, from the page's folder
 * @typedef {DrawnLook & Details} Look
 */

/**
 * @typedef {{title: string, paragraphs: string[], points: [string, string][]}} GuidePage
 * @typedef {{heading: string, entries: {name: string, term: string, description: string, note: string}[]}} Section
 * @typedef {Record<"triggers" | "phases" | "actions" | "effects" | "rules" | "settings" | "zones", Section>} Sections
 * @typedef {object} Game
 * @property {string} title
 * @property {Look[]} faces
 * @property {string | null} ink of the backs
 * @property {string} icon
 * @property {GuidePage[]} guide
 * @property {{title: string, aim: string[]} & Sections} rules
 * @property {{heading: string, faces: Face[]}[]} cards
 */

/**
 * @typedef {{text: string, known: string[], doubts: string[], ink: string | null}} Clue
 * @typedef {{label: string, value: unknown, text: string, limit?: number}} Figure
 * @typedef {object} Card
 * @property {Target} target
 * @property {Face | null} face
 * @property {Clue | null} clue
 * @property {boolean} is_new
 * @property {Part | null} played_by
 * @property {Area | null} attached
 */

/**
 * @typedef {object} Pile
 * @property {Target} target
 * @property {number | null} number
 * @property {number | null} amount
 * @property {Card[]} cards
 * @property {Figure[]} figures
 * @property {boolean} is_new
 * @property {boolean} is_stack
 * @property {{label: string, cards: Card[]}[]} groups
 */

/**
 * @typedef {object} Zone
 * @property {number} key
 * @property {string} label
 * @property {string} sight
 * @property {string | null} holds
 * @property {boolean} is_row
 * @property {boolean} is_shared
 * @property {boolean} is_hand
 * @property {"cascade" | "queue" | "spread"} layout
 * @property {Pile[]} piles
 * @property {number | null} width
 */

/**
 * @typedef {{label: string, text: string, flag: boolean | null, is_blank: boolean, is_new: boolean, is_hidden: boolean}} Track
 * @typedef {{zones: Zone[], tracks: Track[], figures: Figure[]}} Area
 * @typedef {{number: number, target: Target, name: string, team: string, is_to_move: boolean, area: Area, is_out: boolean}} Seat
 * @typedef {object} Gauge
 * @property {string} label
 * @property {string} text
 * @property {number} value
 * @property {number | null} limit
 * @property {boolean} is_loss
 * @property {boolean} is_critical
 * @property {string} description
 * @property {string | null} ink
 * @property {{label: string, value: number, ink: string | null}[]} tallies
 * @property {boolean} counts_down
 */

/**
 * @typedef {object} Board
 * @property {string} title
 * @property {Part[]} turn
 * @property {Area} shared
 * @property {Seat[]} seats
 * @property {number | null} own
 * @property {number[]} others
 * @property {string} hand_label
 * @property {boolean} has_open_cards
 * @property {Gauge[]} gauges
 * @property {boolean} is_alarmed
 */

/**
 * @typedef {{target: Target, label: string, reason: string | null, explanation: string, is_picked: boolean, face: Face | null}} Option
 * @typedef {object} Offer
 * @property {Target} target
 * @property {(Part | Side)[]} terms
 * @property {boolean} is_own
 * @property {boolean} awaits_answer
 * @property {string | null} reason
 * @property {Part[]} note
 * @property {Part[]} remark
 */

/**
 * @typedef {object} Prompt
 * @property {string} heading
 * @property {string} instruction
 * @property {Part[]} waiting
 * @property {string} description
 * @property {{kind: "refusal" | "preview" | "remark" | "reason", parts: Part[]} | null} message
 * @property {Option[]} options
 * @property {{choice: string | null, type: string | null, several: boolean, min: number, max: number, complete: boolean} | null} choice
 * @property {Target[]} chosen
 * @property {Offer[]} offers
 * @property {Target | null} selected
 * @property {(Part | Side)[]} draft
 * @property {Target | null} suggested
 * @property {number} question
 * @property {{text: string, lowest: number, highest: number, long_step: number} | null} number
 * @property {string} tip
 * @property {string} card
 * @property {Target[]} free_actions
 * @property {boolean} is_secret
 * @property {Part[]} told
 */

/**
 * @typedef {object} Motions
 * @property {{face: Face | null, origin: Target[], destination: Target[]}[]} flights
 * @property {{seat: number | null, before: number, after: number}[]} counts
 * @property {Part[][]} banners
 */

/**
 * @typedef {object} Story
 * @property {string} heading
 * @property {number[]} times
 * @property {{name: string, seat: number, scores: number[]}[]} series
 * @property {{time: number, when: string, parts: Part[]}[]} turning_points
 * @property {string} end
 */

/**
 * @typedef {object} Result
 * @property {string} headline
 * @property {string} why
 * @property {{seat: number, name: string, team: string, has_won: boolean, is_out: boolean}[]} players
 * @property {{kind: "part" | "score" | "tie-break", label: string, amounts: number[]}[]} rows
 * @property {string} note
 * @property {string} summary
 * @property {Story | null} story
 */

/**
 * @typedef {{name: string, is_bot: boolean, is_here: boolean, has_stand_in: boolean, link: string | null, status: string}} RoomSeat
 * @typedef {{text: string, name: string | null, seat: number | null}} ChatMessage
 * @typedef {object} Room
 * @property {string} title
 * @property {RoomSeat[]} seats
 * @property {number} watchers
 * @property {boolean} has_begun
 * @property {boolean} allows_undo
 * @property {number | null} seat
 * @property {boolean} is_host
 * @property {string | null} watch_link
 * @property {string | null} reach
 */

/**
 * @typedef {number | "all" | null} Eyes
 * @typedef {{moves: number, length: number, eyes: Eyes, heading: string, board: Board, lines: Line[]}} Replay
 * @typedef {{request: string, reason: string}} Refusal
 * @typedef {object} News what a move has brought
 * @property {{from: number, lines: Line[]}} log these replace the lines from that index on
 * @property {Motions | null} motions
 * @property {Result | null} result
 * @property {string | null} fault
 * @property {boolean} is_a_glance
 */

/**
 * @typedef {{type: "room", room: Room, chat: ChatMessage[]}
 *   | {type: "practice", percent: number | null}
 *   | {type: "game", game: Game}
 *   | {type: "scene", board: Board | null, prompt: Prompt, moves: number, yours: boolean, can_sort: boolean,
 *      can_go_back: boolean, news: News | null}
 *   | {type: "replay", replay: Replay}
 *   | {type: "undo_warning", warning: string}
 *   | ({type: "refused"} & Refusal)
 *   | {type: "closed", reason: string}
 *   | {type: "no_pick", target: Target}
 *   | {type: "done"}
 *   | {type: "heartbeat"}} HostMessage
 */

/**
 * A pick carries `State.moves`, and the host ignores it if an earlier pick has made a move since. After an
 * offer comes the answer to it, and after a card all that lies where it was dropped.
 * @typedef {{type: "pick", targets: Target[], moves: number}
 *   | {type: "back", all: boolean}
 *   | {type: "number", digits: string}
 *   | {type: "step", by: number}
 *   | {type: "hold" , on: boolean}
 *   | {type: "undo", sure: boolean}
 *   | {type: "replay", moves: number, eyes: Eyes}
 *   | {type: "say", text: string}
 *   | {type: "name", name: string}
 *   | {type: "stand_in", seat: number, on: boolean}
 *   | {type: "pace", stretch: number}
 *   | {type: "sort" | "hint" | "begin" | "rematch"}} Request
 */

/**
 * @typedef {"connection" | "room" | "chat" | "game" | "board" | "prompt" | "log" | "result" | "replay" | "undo_warning"
 *   | "refused" | "no_pick" | "done"} Topic
 * @typedef {object} State
 * @property {"joining" | "open" | "lost" | "closed"} connection
 * @property {string} closedReason
 * @property {number} awaited how many requests the host has yet to answer
 * @property {Room | null} room
 * @property {ChatMessage[]} chat
 * @property {number | null} practice how far the bots are, in percent, before the game begins
 * @property {Game | null} game
 * @property {Board | null} board
 * @property {Motions | null} motions those that led to this board
 * @property {Prompt | null} prompt
 * @property {number} moves
 * @property {boolean} yours
 * @property {boolean} canSort
 * @property {boolean} canGoBack
 * @property {Line[]} log
 * @property {Result | null} result
 * @property {string | null} fault
 * @property {Replay | null} replay
 * @property {string} undoWarning
 * @property {Refusal | null} refusal
 * @property {Target} noPick what was last tapped that has nothing to do with any move
 */

export {};
