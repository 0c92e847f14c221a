-- Saltmarket Tool Library: members, stock, loans and repairs.
-- PostgreSQL 14 or later. All money is in pounds.

CREATE TYPE item_state AS ENUM ('on_shelf', 'on_loan', 'in_repair', 'missing', 'retired');

CREATE TABLE plan (
    code        char(3) PRIMARY KEY,
    title       varchar(40) NOT NULL,
    yearly_fee  numeric(5,2) NOT NULL CHECK (yearly_fee >= 0),
    max_items   smallint NOT NULL DEFAULT 4
);

CREATE TABLE member (
    id           integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    card_number  char(6) NOT NULL UNIQUE,  -- printed with its leading zeros
    full_name    varchar(120) NOT NULL,
    email        varchar(254),
    phone        varchar(20),
    postcode     varchar(8) NOT NULL,
    plan_code    char(3) NOT NULL DEFAULT 'STD' REFERENCES plan (code) ON UPDATE CASCADE,
    joined_on    date NOT NULL DEFAULT current_date,
    paid_until   date,
    id_checked   boolean NOT NULL DEFAULT false,
    CONSTRAINT member_reachable CHECK (email IS NOT NULL OR phone IS NOT NULL)
);

CREATE UNIQUE INDEX member_email_once ON member (lower(email)) WHERE email IS NOT NULL;

CREATE TABLE category (
    id               smallint PRIMARY KEY,
    parent_id        smallint REFERENCES category (id),
    name             varchar(60) NOT NULL,
    loan_days        smallint NOT NULL DEFAULT 7,
    late_fee_daily   numeric(4,2) NOT NULL DEFAULT 0.50,
    needs_induction  boolean NOT NULL DEFAULT false,
    UNIQUE (parent_id, name)
);

CREATE TABLE item (
    id            integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tag           varchar(12) NOT NULL UNIQUE,
    category_id   smallint NOT NULL REFERENCES category (id) ON DELETE RESTRICT,
    description   text NOT NULL,
    shelf         varchar(5),
    state         item_state NOT NULL DEFAULT 'on_shelf',
    replace_cost  numeric(7,2),
    weight_kg     numeric(4,1) CHECK (weight_kg > 0),
    -- NULL for hand tools. Anything with a plug is tested every six months.
    pat_due       date,
    donated_by    integer REFERENCES member (id) ON DELETE SET NULL
);

CREATE INDEX item_by_category ON item (category_id, state);
CREATE INDEX item_search ON item USING gin (to_tsvector('english', description));

/* The insurer wants to see who showed whom, and when,
   for every saw and ladder that leaves the building. */
CREATE TABLE induction (
    member_id    integer NOT NULL REFERENCES member (id) ON DELETE CASCADE,
    category_id  smallint NOT NULL REFERENCES category (id),
    given_by     varchar(60) NOT NULL,
    given_on     date NOT NULL,
    PRIMARY KEY (member_id, category_id)
);

CREATE TABLE loan (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    item_id      integer NOT NULL REFERENCES item (id),
    member_id    integer NOT NULL,
    out_at       timestamptz NOT NULL DEFAULT now(),
    due_on       date NOT NULL,
    back_at      timestamptz,
    renewals     smallint NOT NULL DEFAULT 0 CHECK (renewals BETWEEN 0 AND 2),
    fee_waived   boolean NOT NULL DEFAULT false,
    CONSTRAINT loan_back_after_out CHECK (back_at >= out_at)
);

-- Two desks once lent the same wallpaper stripper on one Saturday.
CREATE UNIQUE INDEX loan_one_open ON loan (item_id) WHERE back_at IS NULL;
CREATE INDEX loan_history ON loan (member_id, out_at DESC);

ALTER TABLE loan
    ADD CONSTRAINT loan_member_fk FOREIGN KEY (member_id) REFERENCES member (id) ON DELETE RESTRICT;

CREATE TABLE repair (
    id          serial PRIMARY KEY,
    item_id     integer NOT NULL REFERENCES item (id) ON DELETE CASCADE,
    loan_id     bigint REFERENCES loan (id),
    fault       varchar(500) NOT NULL,
    parts_cost  numeric(6,2) NOT NULL DEFAULT 0,
    opened_on   date NOT NULL DEFAULT current_date,
    closed_on   date
);

COMMENT ON COLUMN repair.loan_id IS 'The loan on which it broke, if known. Never used to charge anyone.';

-- A hold is on a kind of tool, not on one item: nobody minds which drill.
CREATE TABLE hold (
    id           serial PRIMARY KEY,
    member_id    integer NOT NULL REFERENCES member (id) ON DELETE CASCADE,
    category_id  smallint NOT NULL REFERENCES category (id),
    wanted_from  date NOT NULL,
    placed_at    timestamp(0) with time zone NOT NULL DEFAULT now(),
    lapses_after interval NOT NULL DEFAULT '3 days',
    CONSTRAINT hold_once UNIQUE (member_id, category_id, wanted_from)
);

CREATE SEQUENCE receipt_number START WITH 4180;  -- where the paper book stopped

CREATE TABLE payment (
    receipt    integer PRIMARY KEY DEFAULT nextval('receipt_number'),
    member_id  integer REFERENCES member (id) ON DELETE SET NULL,
    purpose    varchar(12) NOT NULL CHECK (purpose IN ('membership', 'late fee', 'sandpaper', 'donation')),
    amount     numeric(6,2) NOT NULL CHECK (amount <> 0),  -- negative for a refund
    by_card    boolean NOT NULL,
    gift_aid   boolean NOT NULL DEFAULT false,
    taken_at   timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT gift_aid_needs_donor CHECK (NOT gift_aid OR purpose = 'donation')
);

CREATE INDEX payment_cashing_up ON payment (taken_at) WHERE NOT by_card;

CREATE TABLE item_part (
    item_id   integer NOT NULL REFERENCES item (id) ON DELETE CASCADE,
    name      varchar(48) NOT NULL,
    quantity  smallint NOT NULL DEFAULT 1,
    PRIMARY KEY (item_id, name)
);

COMMENT ON TABLE item_part IS 'Counted at the desk on return: chuck keys, batteries, blade guards.';

-- Late fees stop at 15 pounds, by the trustees' decision of March 2023.
CREATE VIEW overdue AS
SELECT m.card_number, m.full_name, i.tag, l.due_on,
       least((current_date - l.due_on) * c.late_fee_daily, 15.00) AS fee
FROM loan l
JOIN member m ON m.id = l.member_id
JOIN item i ON i.id = l.item_id
JOIN category c ON c.id = i.category_id
WHERE l.back_at IS NULL AND l.due_on < current_date AND NOT l.fee_waived;

CREATE FUNCTION track_item_state() RETURNS trigger AS $$
BEGIN
    IF NEW.back_at IS NULL THEN
        UPDATE item SET state = 'on_loan' WHERE id = NEW.item_id;
    ELSE
        -- Leave it alone if the desk has already sent it to the workshop.
        UPDATE item SET state = 'on_shelf' WHERE id = NEW.item_id AND state = 'on_loan';
    END IF;
    RETURN NEW;
END;
$$ LANGUAGE plpgsql;

CREATE TRIGGER loan_moves_item AFTER INSERT OR UPDATE OF back_at ON loan
    FOR EACH ROW EXECUTE FUNCTION track_item_state();

INSERT INTO plan (code, title, yearly_fee, max_items) VALUES
    ('STD', 'Standard', 32.00, 4),
    ('CON', 'Concession', 12.50, 4),
    ('ORG', 'Community group', 75.00, 12),
    ('VOL', 'Volunteers'' thank-you', 0.00, 6);

INSERT INTO category (id, parent_id, name, loan_days, late_fee_daily, needs_induction) VALUES
    (10, NULL, 'Woodwork', 7, 0.50, false),
    (11, 10, 'Circular and mitre saws', 4, 2.00, true),
    (14, 10, 'Clamps', 21, 0.10, false),
    (20, NULL, 'Garden', 7, 0.75, false),
    (23, 20, 'Hedge trimmers', 3, 1.50, true),
    (40, NULL, 'Ladders and towers', 5, 1.25, true),
    (55, NULL, 'Carpet cleaners', 2, 3.00, false);
