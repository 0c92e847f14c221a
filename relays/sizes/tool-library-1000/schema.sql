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
